import type { Described } from "../../protocol/epoch/views.gen";
import { Field } from "../../ui";
import { edited, type Figure, Figures, openForm, Pick } from "./forms";
import { type Character, moment, offered } from "./table";

const LOWEST_RATING = -100;
const AWARDS = { items: "Item", features: "Feature", actions: "Action" } as const;

export function openVigor(character: string, { name }: Character, harm: boolean) {
  openForm({
    title: `${harm ? "Damage" : "Heal"} ${name}`,
    action: harm ? "Deal damage" : "Heal",
    fields: (
      <>
        <Field label="Amount" help="A number, or dice such as 2d6.">
          <input name="amount" required autofocus autocomplete="off" maxLength={200} />
        </Field>
        {harm && (
          <Field label="Kind" help="Optional, such as fire. Some resist a kind.">
            <input name="kind" maxLength={80} />
          </Field>
        )}
      </>
    ),
    command: (form) => ({
      type: harm ? "deal_damage" : "give_healing",
      character,
      amount: form.get("amount"),
      kind: String(form.get("kind") ?? "").trim() || undefined,
    }),
  });
}

function ratings(kind: "attributes" | "skills", held: readonly Described[] = []): Figure[] {
  return offered(kind).map(([id, label]) => ({
    name: `${kind}.${id}`,
    label,
    value: held.find((each) => each.id === id)?.value ?? 0,
    min: LOWEST_RATING,
  }));
}

export function openNumbers(character: string, now: Character) {
  const numbers: Figure[] = [
    { name: "vigor", label: "Vigor", value: now.vigor ?? 0 },
    { name: "max_vigor", label: "Full Vigor", value: now.max_vigor ?? 1, min: 1 },
    { name: "ward", label: "Ward", value: now.sheet?.base_ward ?? 0 },
    { name: "aid", label: "Help on the next Trial", value: now.aid ?? 0 },
    ...(moment.value && !now.acted ? [{ name: "ap", label: "AP left", value: now.ap ?? 0 }] : []),
  ];
  const attributes = ratings("attributes", now.sheet?.attributes);
  const skills = ratings("skills", now.sheet?.skills);
  openForm({
    title: `${now.name}'s numbers`,
    action: "Save",
    fields: Object.entries({ Condition: numbers, Attributes: attributes, Skills: skills }).map(
      ([legend, figures]) => (
        <fieldset key={legend}>
          <legend class="eyebrow">{legend}</legend>
          <div class="epoch-figures">
            <Figures figures={figures} />
          </div>
        </fieldset>
      ),
    ),
    command: (form) => ({
      type: "edit_sheet",
      character,
      ...edited(numbers, form),
      attributes: edited(attributes, form, "attributes."),
      skills: edited(skills, form, "skills."),
    }),
  });
}

export function openAward(character: string, { name }: Character, common: object) {
  const choices = Object.entries(AWARDS).flatMap(([kind, noun]) =>
    offered(kind as keyof typeof AWARDS)
      .filter(([id]) => kind !== "actions" || !(id in common))
      .map(([id, label]) => [`${kind}/${id}`, `${noun}: ${label}`] as const),
  );
  openForm({
    title: `Award to ${name}`,
    action: "Award",
    fields: (
      <>
        <Pick name="award" label="From the pack" choices={choices} />
        <Figures figures={[{ name: "count", label: "How many", value: 1, min: 1 }]} />
      </>
    ),
    command(form) {
      const [kind, ...id] = String(form.get("award")).split("/");
      return { type: "award", character, kind, id: id.join("/"), count: Number(form.get("count")) };
    },
  });
}
