/** The GM's dialogs are plain forms, so what is typed stays while play goes on around them. */
import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import type { Command } from "../../session/shapes";
import { send } from "../../session/store";
import { Button, Dialog, Field, openDialog, submits } from "../../ui";

interface Form {
  title: string;
  /** The words on the button. */
  action: string;
  fields: ComponentChildren;
  command: (form: FormData) => Command & Record<string, unknown>;
}

/** The dialog closes once its command is done, and stays open if it is refused. */
export const openForm = (form: Form) =>
  openDialog((close) => <FormDialog {...form} onClose={close} />);

function FormDialog({ title, action, fields, command, onClose }: Form & { onClose: () => void }) {
  const id = useId();
  const form = useRef<HTMLFormElement>(null);
  async function submit() {
    const answer = await send(command(new FormData(form.current ?? undefined)));
    if (answer.type === "done") onClose();
  }
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" form={id} variant="primary">
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} footer={footer}>
      <form id={id} ref={form} class="stack" onSubmit={submits(submit)}>
        {fields}
      </form>
    </Dialog>
  );
}

export interface Figure {
  name: string;
  label: string;
  value: number;
  min?: number;
}

export function Figures({ figures }: { figures: readonly Figure[] }) {
  return figures.map(({ name, label, value, min = 0 }) => (
    <Field key={name} label={label}>
      <input name={name} type="number" min={min} required defaultValue={value} />
    </Field>
  ));
}

/** Only what was edited, so that damage taken while the form was open is not written over. */
export const edited = (figures: readonly Figure[], form: FormData, prefix = "") =>
  Object.fromEntries(
    figures
      .filter(({ name, value }) => Number(form.get(name)) !== value)
      .map(({ name }) => [name.slice(prefix.length), Number(form.get(name))]),
  );

type Choice = readonly [value: string, label: string];

export function Pick(props: { name: string; label: string; choices: readonly Choice[] }) {
  return (
    <Field label={props.label}>
      <select name={props.name} required>
        {props.choices.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </Field>
  );
}

interface TicksProps {
  name: string;
  legend: string;
  help?: string;
  choices: readonly Choice[];
  ticked: readonly string[];
}

export function Ticks({ name, legend, help, choices, ticked }: TicksProps) {
  return (
    <fieldset>
      <legend class="eyebrow">{legend}</legend>
      {help && <p class="muted small">{help}</p>}
      <div class="epoch-ticks">
        {choices.map(([value, label]) => (
          <label key={value} class="checkbox">
            <input
              type="checkbox"
              name={name}
              value={value}
              defaultChecked={ticked.includes(value)}
            />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
