import { useSignal } from "@preact/signals";
import { Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button, bind } from "../../ui";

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

/** A picker with a button, since arrowing through a picker alone would add each choice in turn. */
export function Adder<Value>({ label, options, onAdd }: AdderProps<Value>) {
  const chosen = useSignal("");
  const option = options.find(([value]) => String(value) === chosen.value);
  if (options.length === 0) return null;
  return (
    <div class="brew-adder">
      <select aria-label={`${label}: choose one to add`} {...bind(chosen)}>
        <option value="">Choose…</option>
        {options.map(([value, name]) => (
          <option key={String(value)} value={String(value)}>
            {name}
          </option>
        ))}
      </select>
      <Button
        icon={Plus}
        aria-disabled={!option}
        onClick={() => {
          if (option) onAdd(option[0]);
          chosen.value = "";
        }}
      >
        Add<span class="sr-only"> to {label}</span>
      </Button>
    </div>
  );
}
