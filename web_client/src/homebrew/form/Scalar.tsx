import { Checkbox, Field } from "../../ui";
import { inWords, type Shape } from "../shape";
import { idsByName, isRetired, nameOf } from "../shelves";
import { type ControlProps, useFault } from "./context";

type Typed = { currentTarget: { value: string } };

/** A field that holds one piece of text, number, flag or choice. */
export function Scalar({ shape, label, help, place, value, onChange }: ControlProps) {
  const error = useFault(place);
  if (shape.is === "flag" && !shape.nullable) {
    return (
      <div class="brew-flag">
        <Checkbox label={label} help={help} checked={!!value} onChange={onChange} />
        {error && <p class="field-error">{error}</p>}
      </div>
    );
  }
  return (
    <div class={isWide(shape) ? "brew-wide" : undefined}>
      <Field label={label} help={help} error={error}>
        {input(shape, value, onChange)}
      </Field>
    </div>
  );
}

const isWide = (shape: Shape) =>
  (shape.is === "text" && shape.long) || (shape.is === "choice" && !!shape.labels);

function input(shape: Shape, value: unknown, onChange: (value: unknown) => void) {
  const text = String(value ?? "");
  if (shape.is === "number") {
    const type = ({ currentTarget }: Typed) =>
      onChange(currentTarget.value === "" ? null : Number(currentTarget.value));
    const range = { min: shape.min, max: shape.max, step: shape.whole ? 1 : "any" };
    return (
      <input type="number" required={!shape.nullable} {...range} value={text} onInput={type} />
    );
  }
  if (shape.is === "text") {
    const type = ({ currentTarget }: Typed) =>
      onChange(currentTarget.value || (shape.nullable ? null : ""));
    const shared = { value: text, onInput: type, maxLength: shape.maxLength };
    if (shape.long) return <textarea rows={3} {...shared} />;
    return <input autocomplete="off" placeholder={shape.dice ? "Such as 2d6" : ""} {...shared} />;
  }
  const options = optionsOf(shape, value);
  const pick = ({ currentTarget }: Typed) =>
    onChange(options.find(([each]) => String(each) === currentTarget.value)?.[0] ?? null);
  return (
    <select value={text} onChange={pick}>
      {(shape.nullable || !text) && <option value="">{shape.nullable ? "None" : "Choose…"}</option>}
      {options.map(([each, name]) => (
        <option key={name + each} value={String(each)}>
          {name}
        </option>
      ))}
    </select>
  );
}

export const isPicked = (shape: Shape) => shape.is === "choice" || shape.is === "reference";

/** What may be picked, with its name. A retired entry stays only where it is already in use. */
export function optionsOf(shape: Shape, current?: unknown): [string | number | boolean, string][] {
  if (shape.is === "choice") return shape.values.map((each) => [each, pickedName(shape, each)]);
  if (shape.is !== "reference") return [true, false].map((each) => [each, each ? "Yes" : "No"]);
  return idsByName(shape.kind)
    .filter((id) => id === current || !isRetired(shape.kind, id))
    .map((id) => [id, nameOf(shape.kind, id)]);
}

export function pickedName(shape: Shape, value: unknown): string {
  if (shape.is === "reference") return nameOf(shape.kind, String(value));
  return (shape.is === "choice" && shape.labels?.[String(value)]) || inWords(String(value));
}
