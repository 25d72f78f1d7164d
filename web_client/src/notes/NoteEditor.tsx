import { useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import type { SaveNote } from "../protocol/commands.gen";
import { canAct, send, view } from "../session/store";
import { Button, Dialog, Field, Notice, openDialog, submits } from "../ui";
import { type Subject, scenes, subjectName } from "./subjects";

type Draft = Omit<SaveNote, "type">;

/** Opens the form for a new note, or for the one named by `note`. */
export function openNoteEditor(start: Partial<Draft> = {}): void {
  openDialog((close) => <NoteEditor start={{ title: "", ...start }} onClose={close} />);
}

// A note that was closed unsaved is there again when its form is next opened.
const unsaved = new Map<string, Pick<Draft, "title" | "text">>();

function NoteEditor({ start, onClose }: { start: Draft; onClose: () => void }) {
  const form = useId();
  const key = start.note ?? "";
  const draft = useSignal({ ...start, ...unsaved.get(key) });

  function change(more: Partial<Draft>) {
    draft.value = { ...draft.value, ...more };
    unsaved.set(key, { title: draft.value.title, text: draft.value.text });
  }

  function discard() {
    unsaved.delete(key);
    onClose();
  }

  async function save() {
    const reply = await send({ type: "save_note", ...draft.value });
    if (reply.type === "done") discard();
  }

  const footer = (
    <>
      <Button onClick={discard}>Cancel</Button>
      <Button type="submit" form={form} variant="primary" disabled={!canAct.value}>
        Save note
      </Button>
    </>
  );
  return (
    <Dialog title={start.note ? "Edit note" : "New note"} onClose={onClose} footer={footer}>
      <form id={form} class="stack" onSubmit={submits(save)}>
        {!!view.value.notes[key]?.shown_to?.length && (
          <Notice>Those who have been shown this note will see your changes.</Notice>
        )}
        <Field label="Title">
          <input
            required
            autofocus
            maxLength={80}
            value={draft.value.title}
            onInput={(event) => change({ title: event.currentTarget.value })}
          />
        </Field>
        <Field label="Text">
          <textarea
            rows={8}
            maxLength={4000}
            value={draft.value.text ?? ""}
            onInput={(event) => change({ text: event.currentTarget.value })}
          />
        </Field>
        <SubjectField subject={draft.value} onChange={change} />
      </form>
    </Dialog>
  );
}

const encode = ({ scene, character }: Subject) =>
  JSON.stringify({ scene: scene ?? null, character: character ?? null });

function SubjectField(props: { subject: Subject; onChange: (subject: Subject) => void }) {
  const { character } = props.subject;
  const cast = new Set([...Object.keys(view.value.characters), ...(character ? [character] : [])]);
  const option = (subject: Subject) => (
    <option key={encode(subject)} value={encode(subject)}>
      {subjectName(subject)}
    </option>
  );
  return (
    <Field label="About" help="While its scene or character is on stage, it is offered as a clue.">
      <select
        value={encode(props.subject)}
        onChange={(event) => props.onChange(JSON.parse(event.currentTarget.value))}
      >
        {option({})}
        <optgroup label="Scenes">
          {Object.keys(scenes()).map((scene) => option({ scene }))}
        </optgroup>
        <optgroup label="Characters">{[...cast].map((id) => option({ character: id }))}</optgroup>
      </select>
    </Field>
  );
}
