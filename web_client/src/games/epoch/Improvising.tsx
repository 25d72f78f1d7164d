/** A player says what they try. The GM prices it, and may call a Trial. */
import { Lightbulb } from "lucide-preact";
import { canAct, isGm, send } from "../../session/store";
import { Button, Field, Notice } from "../../ui";
import { Figures, openForm, Pick } from "./forms";
import { type Character, moment, offered, onStage } from "./table";

function Idea({ text, help }: { text?: string | null; help?: string }) {
  return (
    <Field label="What they do" help={help}>
      <input
        name="text"
        required
        autofocus
        autocomplete="off"
        maxLength={400}
        defaultValue={text ?? ""}
      />
    </Field>
  );
}

function openProposal(character: string, { name, idea }: Character) {
  openForm({
    title: `${name} improvises`,
    action: "Ask the GM",
    fields: <Idea text={idea} help="The GM says what it costs, and whether it takes a Trial." />,
    command: (form) => ({ type: "propose", character, text: form.get("text") }),
  });
}

export function openImprovise(character: string, { name, idea }: Character) {
  const difficulty = moment.value?.difficulty;
  openForm({
    title: `${name} improvises`,
    action: moment.value ? "Spend the AP" : "Go ahead",
    fields: (
      <>
        <Idea text={idea} />
        {moment.value && <Figures figures={[{ name: "ap", label: "AP", value: 1 }]} />}
        <div class="epoch-figures">
          <Field label="Trial">
            <select name="skill">
              <option value="">None</option>
              {offered("skills").map(([id, skill]) => (
                <option key={id} value={id}>
                  {skill}
                </option>
              ))}
            </select>
          </Field>
          <Pick name="attribute" label="Attribute" choices={offered("attributes")} />
          <Field label="Difficulty">
            <input
              name="difficulty"
              type="number"
              min={0}
              placeholder={`${difficulty ?? "Usual"}`}
            />
          </Field>
        </div>
      </>
    ),
    command(form) {
      const [skill, against] = [form.get("skill"), form.get("difficulty")];
      const trial = skill && {
        skill,
        attribute: form.get("attribute"),
        difficulty: against ? Number(against) : null,
      };
      const [text, ap] = [form.get("text"), Number(form.get("ap"))];
      return { type: "improvise", character, text, ap, ...trial, waive: true };
    },
  });
}

export function ImproviseButton({ id, character }: { id: string; character: Character }) {
  const open = () => (isGm.value ? openImprovise : openProposal)(id, character);
  return (
    <Button icon={Lightbulb} disabled={!canAct.value} onClick={open}>
      Improvise
    </Button>
  );
}

export const ideas = () => onStage().filter(([, { idea }]) => idea);

export function Ideas() {
  return ideas().map(([id, character]) => (
    <Notice key={id} tone="accent" icon={Lightbulb}>
      <div class="row">
        <span class="grow epoch-words">
          {character.name} wants to try: {character.idea}
        </span>
        {isGm.value ? (
          <Button variant="primary" onClick={() => openImprovise(id, character)}>
            Price it
          </Button>
        ) : (
          <span class="muted small">Waiting for the GM</span>
        )}
        <Button variant="quiet" onClick={() => send({ type: "drop_proposal", character: id })}>
          {isGm.value ? "Turn it down" : "Take it back"}
        </Button>
      </div>
    </Notice>
  ));
}
