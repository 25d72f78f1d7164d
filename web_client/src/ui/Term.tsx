import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren, TargetedPointerEvent } from "preact";
import { useId, useRef } from "preact/hooks";
import { Popover } from "./Popover";

/** The words of the game being played, and what each means. */
export const glossary = signal<Readonly<Record<string, string>>>({});

interface Props {
  /** The glossary's word, where the children are something else. */
  word?: string;
  /** A meaning that is not in the glossary, such as a homebrew condition's text. */
  meaning?: string;
  children: ComponentChildren;
}

/** A game word that explains itself on hover, tap or Enter. Never put one inside a button. */
export function Term({ word, meaning, children }: Props) {
  const anchor = useRef<HTMLButtonElement>(null);
  const open = useSignal(false);
  const id = useId();
  const text = meaning || glossary.value[word ?? String(children)];
  if (!text) return <>{children}</>;

  const show = (shown: boolean) => () => {
    open.value = shown;
  };
  const hover = (shown: boolean) => (event: TargetedPointerEvent<HTMLElement>) => {
    if (event.pointerType === "mouse") open.value = shown;
  };
  return (
    <span onPointerEnter={hover(true)} onPointerLeave={hover(false)}>
      <button
        ref={anchor}
        type="button"
        class="term"
        aria-describedby={open.value ? id : undefined}
        onClick={show(true)}
        onBlur={show(false)}
      >
        {children}
      </button>
      {open.value && (
        <Popover anchor={anchor} id={id} role="tooltip" placement="top" onClose={show(false)}>
          {text}
        </Popover>
      )}
    </span>
  );
}
