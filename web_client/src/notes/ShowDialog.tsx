import { useSignal } from "@preact/signals";
import { Eye, Presentation } from "lucide-preact";
import { canAct, send, view } from "../session/store";
import { Button, Checkbox, Dialog, openDialog } from "../ui";
import { players } from "./subjects";

export function openShowDialog(note: string, suggested: string[] = []): void {
  openDialog((close) => <ShowDialog id={note} suggested={suggested} onClose={close} />);
}

function ShowDialog(props: { id: string; suggested: string[]; onClose: () => void }) {
  const note = view.value.notes[props.id];
  const chosen = useSignal(props.suggested);
  const yetToSee = players()
    .map(([seat]) => seat)
    .filter((seat) => !note?.shown_to?.includes(seat));
  const seats = yetToSee.filter((seat) => chosen.value.includes(seat));

  const choose = (some: string[], on: boolean) => {
    chosen.value = on ? [...seats, ...some] : seats.filter((seat) => !some.includes(seat));
  };

  async function show() {
    const reply = await send({ type: "show_note", note: props.id, seats });
    if (reply.type === "done") props.onClose();
  }

  async function present() {
    const reply = await send({ type: "present_note", note: props.id });
    if (reply.type === "done") props.onClose();
  }

  const footer = (
    <>
      <Button icon={Presentation} disabled={!canAct.value} onClick={present}>
        Put it on every screen
      </Button>
      <Button variant="primary" icon={Eye} disabled={!canAct.value || !seats.length} onClick={show}>
        Show note
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Show “${note?.title ?? "this note"}”`}
      size="small"
      onClose={props.onClose}
      footer={footer}
    >
      <div class="stack">
        <p class="muted small">
          {players().length
            ? "It stays in their notes until you delete it. Undo does not take it back."
            : "No player has joined yet. Invite them from the top bar."}
        </p>
        <fieldset>
          <legend class="sr-only">Show it to</legend>
          {yetToSee.length > 1 && (
            <Checkbox
              label={<strong>Every player</strong>}
              checked={seats.length === yetToSee.length}
              onChange={(on) => choose(yetToSee, on)}
            />
          )}
          {players().map(([seat, { name }]) => (
            <Checkbox
              key={seat}
              label={yetToSee.includes(seat) ? name : `${name} has it already`}
              disabled={!yetToSee.includes(seat)}
              checked={seats.includes(seat) || !yetToSee.includes(seat)}
              onChange={(on) => choose([seat], on)}
            />
          ))}
        </fieldset>
        <p class="muted small">On every screen, spectators see it too.</p>
      </div>
    </Dialog>
  );
}
