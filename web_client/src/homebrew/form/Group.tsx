import { Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Menu } from "../../ui";

interface GroupProps {
  label: string;
  help?: string;
  error: string | null;
  children: ComponentChildren;
}

/** Several controls under one heading. It takes the focus when one of them is removed. */
export function Group({ label, help, error, children }: GroupProps) {
  return (
    <fieldset class="brew-group brew-wide" tabIndex={-1} data-faulty={!!error || undefined}>
      <legend>{label}</legend>
      {help && <p class="field-help">{help}</p>}
      {children}
      {error && <p class="field-error">{error}</p>}
    </fieldset>
  );
}

export function focusGroup(event: { currentTarget: HTMLElement }) {
  event.currentTarget.closest<HTMLElement>(".brew-group")?.focus({ preventScroll: true });
}

interface AdderProps<Value> {
  label: string;
  options: readonly (readonly [Value, string])[];
  onAdd: (value: Value) => void;
}

/** A menu, since a picker with a button beside it is easily left chosen and never added. */
export function Adder<Value>({ label, options, onAdd }: AdderProps<Value>) {
  const items = options.map(([value, name]) => ({ label: name, onSelect: () => onAdd(value) }));
  return (
    <div>
      <Menu label={`Add to ${label}`} icon={Plus} items={items}>
        Add<span class="sr-only"> to {label}</span>
      </Menu>
    </div>
  );
}
