import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { draftOf } from "../session/drafting";
import { lastPlayed, type Played } from "../session/pointing";
import type { Command, Option } from "../session/shapes";
import { canAct, isGm, rollsRealDice, send } from "../session/store";
import { Button, type ButtonProps } from "./Button";
import { OptionChoices } from "./OptionChoices";
import { Popover } from "./Popover";
import { shieldLastTap } from "./shield";
import { toast } from "./toasts";

interface Props extends Pick<ButtonProps, "variant" | "size" | "icon" | "class"> {
  option: Option;
  /** Its command takes `dice`, so whoever rolls real ones is asked for the faces. */
  dice?: boolean;
  /** Fields to add to the command, such as a `boost`. */
  extra?: object;
  /** Drawn at the right in place of the option's cost, such as pips. */
  detail?: ComponentChildren;
  /** Keeps a refusal's reason for hover, tap and screen readers, where many share one reason. */
  terse?: boolean;
  /** The key that presses it while it is in the dock. A number is its place there, from 0. */
  hotkey?: string | number;
  onDone?: () => void;
  /** Drawn in place of the option's label. */
  children?: ComponentChildren;
}

const keyFor = (hotkey?: string | number) =>
  typeof hotkey === "number" ? "123456789"[hotkey] : hotkey;

/** One of the view's `options`: it asks for what the command lacks, sends it, and waits. */
export function OptionButton(props: Props) {
  const { option, dice, extra, detail, terse, hotkey, onDone, children, variant, ...look } = props;
  const anchor = useRef<HTMLButtonElement>(null);
  const choosing = useSignal(false);
  const pending = useSignal(false);
  const reasonId = useId();
  const { refusal } = option;
  const asksDice = !!dice && rollsRealDice.value && !draftOf(option.command);
  const asks =
    !!refusal || !!option.targets || option.reach_ft != null || !!option.area || asksDice;
  const blocked = !canAct.value;
  const pleads = !!refusal && !isGm.value;

  const close = () => {
    choosing.value = false;
  };

  // A reason that no longer holds goes away, and does not turn into a list of targets unasked.
  useLayoutEffect(() => {
    if (!refusal) close();
  }, [!refusal]);

  async function play(choices: object) {
    close();
    shieldLastTap();
    pending.value = true;
    const command = { ...(option.command as Command), ...choices };
    const answer = await send(
      pleads ? { type: "ask_to_allow", command } : { ...extra, ...command },
    );
    pending.value = false;
    if (answer.type !== "done") return;
    if (pleads) toast("The GM has been asked.", "good");
    else {
      const played = command as Played;
      if ((played.action || played.card) && !played.to) lastPlayed.value = played;
      onDone?.();
    }
  }

  function click(event: MouseEvent) {
    // By a double click's second half, this button may already stand for the next Turn.
    if (pending.value || !canAct.value || event.detail > 1) return;
    if (asks) choosing.value = !choosing.value;
    else play({});
  }

  return (
    <>
      <Button
        {...look}
        ref={anchor}
        variant={refusal ? "plain" : (variant ?? (option.primary ? "primary" : "plain"))}
        class={`option ${refusal ? "option-refused" : ""} ${props.class ?? ""}`}
        title={(terse && refusal?.message) || option.says || option.hint || undefined}
        aria-disabled={blocked || pleads || undefined}
        aria-keyshortcuts={keyFor(hotkey)}
        aria-busy={pending.value || undefined}
        aria-expanded={asks && !blocked ? choosing.value : undefined}
        aria-describedby={refusal ? reasonId : undefined}
        onClick={click}
      >
        <span class="option-words">
          {children ?? option.label}
          {refusal && (
            <span id={reasonId} class="option-reason" hidden={terse} aria-hidden>
              {refusal.message}
            </span>
          )}
        </span>
        {detail ?? (option.cost && <span class="option-cost">{option.cost}</span>)}
      </Button>
      {choosing.value && !blocked && (
        <Popover anchor={anchor} label={option.label} spare="[data-aims]" onClose={close}>
          <OptionChoices
            option={option}
            extra={extra}
            asksDice={asksDice && !pleads}
            onPlay={play}
            onCancel={close}
          />
        </Popover>
      )}
    </>
  );
}
