import { Field } from "../../ui";

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

const unitOf = (seconds: number) =>
  UNITS.find(([, unitS]) => seconds > 0 && seconds % unitS === 0) ?? UNITS[3];

export function lengthInWords(seconds: number): string {
  const [unit, unitS] = unitOf(seconds);
  return `${seconds / unitS} ${unit}${seconds === unitS ? "" : "s"}`;
}

export function RoundLength({ seconds }: { seconds: number }) {
  const [, usualS] = unitOf(seconds);
  return (
    <>
      <Field label="Round length">
        <input name="length" type="number" min={0} required defaultValue={seconds / usualS} />
      </Field>
      <Field label="Counted in">
        <select name="unit">
          {UNITS.map(([unit, unitS]) => (
            <option key={unit} value={unitS} selected={unitS === usualS}>
              {unit}s
            </option>
          ))}
        </select>
      </Field>
    </>
  );
}

export const roundLengthIn = (form: FormData) =>
  form.has("length") ? Number(form.get("length")) * Number(form.get("unit")) : undefined;
