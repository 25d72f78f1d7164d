import { useSignal } from "@preact/signals";
import { type ComponentChildren, cloneElement, type VNode } from "preact";
import { useId } from "preact/hooks";
import { type Control, faultOf } from "./faults";

interface Props {
  label: ComponentChildren;
  help?: ComponentChildren;
  error?: string | null;
  /** One `input`, `select` or `textarea`, which is tied to the label, help and error. */
  children: VNode;
}

/** It says in place when its control breaks `required`, `min`, `max`, `step` or `pattern`. */
export function Field({ label, help, error: given, children }: Props) {
  const id = useId();
  const fault = useSignal<string | null>(null);
  const error = given || fault.value;

  function check({ target }: Event) {
    fault.value = faultOf(target as Control);
  }

  // Not on leaving the field, when a new line would move the button that is being pressed.
  function typed(event: Event) {
    const { type, value } = event.target as Control;
    if (fault.value || (type === "number" && value)) check(event);
  }

  function refuse(event: Event) {
    const control = event.target as Control;
    event.preventDefault(); // or the browser shows its own bubble
    check(event);
    const first = control.form?.querySelector(":invalid:not(fieldset)") ?? control;
    if (first === control) control.focus();
  }

  const notes = [help && `${id}-help`, error && `${id}-error`].filter(Boolean).join(" ");
  const ties = { id, "aria-describedby": notes || undefined, "aria-invalid": !!error || undefined };
  return (
    <div class="field" onInvalidCapture={refuse} onInput={typed}>
      <label for={id}>{label}</label>
      {cloneElement(children, children.type === "select" ? ties : { ...ties, dir: "auto" })}
      {help && (
        <p id={`${id}-help`} class="field-help">
          {help}
        </p>
      )}
      {error && (
        <p id={`${id}-error`} class="field-error" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}

interface CheckboxProps {
  label: ComponentChildren;
  help?: ComponentChildren;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => unknown;
}

export function Checkbox({ label, help, onChange, ...state }: CheckboxProps) {
  const id = useId();
  return (
    <div class="field">
      <label class="checkbox">
        <input
          type="checkbox"
          {...state}
          aria-describedby={help ? id : undefined}
          onChange={(event) => onChange(event.currentTarget.checked)}
        />
        {label}
      </label>
      {help && (
        <p id={id} class="field-help">
          {help}
        </p>
      )}
    </div>
  );
}
