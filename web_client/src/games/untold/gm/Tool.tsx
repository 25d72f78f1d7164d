import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { SheetView, UntoldCharacter } from "../../../protocol/untold/views.gen";
import { bind, Checkbox, Field, submits } from "../../../ui";
import { cardName } from "../table";

/** The character that the GM's tools act on. */
export interface Subject {
  id: string;
  character: UntoldCharacter;
  sheet: SheetView;
}

interface ToolProps {
  title: string;
  open?: boolean;
  onSubmit?: () => unknown;
  children: ComponentChildren;
}

export function Tool({ title, open, onSubmit = () => {}, children }: ToolProps) {
  return (
    <details class="untold-tool" open={open}>
      <summary>{title}</summary>
      <form class="stack" aria-label={title} onSubmit={submits(onSubmit)}>
        {children}
      </form>
    </details>
  );
}

interface PickProps {
  label: string;
  value: Signal<string>;
  /** Names by value. */
  among: Readonly<Record<string, string>>;
  /** The words for choosing nothing, where that is allowed. */
  none?: string;
}

export function Pick({ label, value, among, none }: PickProps) {
  return (
    <Field label={label}>
      <select {...bind(value)}>
        {none && <option value="">{none}</option>}
        {Object.entries(among).map(([key, name]) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </select>
    </Field>
  );
}

interface TicksProps {
  cards: readonly string[];
  ticked: Signal<readonly string[]>;
  label?: (card: string) => string;
}

export function Ticks({ cards, ticked, label = cardName }: TicksProps) {
  const tick = (card: string, on: boolean) => {
    ticked.value = on ? [...ticked.value, card] : ticked.value.filter((other) => other !== card);
  };
  return cards.map((card) => (
    <Checkbox
      key={card}
      label={label(card)}
      checked={ticked.value.includes(card)}
      onChange={(on) => tick(card, on)}
    />
  ));
}
