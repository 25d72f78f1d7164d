import { useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import type { Outcome } from "../protocol/feed.gen";
import type { Command, Option } from "../session/shapes";
import { canAct, send } from "../session/store";
import { Button, type ButtonProps, bind, Dialog, Field, openDialog, submits } from "../ui";

const VERDICTS: Record<Outcome, string> = {
  won: "The party prevails",
  lost: "The party is beaten",
  drawn: "Neither side prevails",
};

interface Ending {
  option: Option;
  /** What the server makes of the state of play. */
  proposed?: Outcome | null;
}

/** Ends a Moment or a combat, once the GM has said how it came out. */
export function EndButton({ option, proposed, ...look }: Ending & Pick<ButtonProps, "icon">) {
  const open = () =>
    openDialog((close) => <EndDialog option={option} proposed={proposed} close={close} />);
  return (
    <Button
      {...look}
      variant={proposed ? "primary" : "quiet"}
      disabled={!canAct.value}
      onClick={open}
    >
      {option.label}
    </Button>
  );
}

function EndDialog({ option, proposed, close }: Ending & { close: () => void }) {
  const form = useId();
  const outcome = useSignal<string>(proposed ?? "drawn");
  const summary = useSignal("");
  async function end() {
    // The guard names the Phase, which may have moved on while the GM wrote.
    const { type } = option.command as Command;
    const command = { type, outcome: outcome.value, summary: summary.value || null };
    if ((await send(command)).type === "done") close();
  }
  const footer = (
    <>
      <Button onClick={close}>Play on</Button>
      <Button type="submit" form={form} variant="primary">
        Tell the table
      </Button>
    </>
  );
  return (
    <Dialog title={option.label} onClose={close} footer={footer}>
      <form id={form} class="stack" onSubmit={submits(end)}>
        <fieldset>
          <legend class="eyebrow">How did it come out?</legend>
          {Object.entries(VERDICTS).map(([value, words]) => (
            <label key={value} class="checkbox">
              <input
                type="radio"
                name="outcome"
                checked={outcome.value === value}
                onChange={() => {
                  outcome.value = value;
                }}
              />
              {words}
            </label>
          ))}
        </fieldset>
        <Field label="In your words" help="Optional. Everyone reads it, and the recap keeps it.">
          <input name="summary" maxLength={500} autofocus {...bind(summary)} />
        </Field>
      </form>
    </Dialog>
  );
}
