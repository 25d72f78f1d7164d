import { useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import { MarkdownField } from "../markdown/MarkdownField";
import type { SaveNote } from "../protocol/commands.gen";
import { useDraft } from "../session/drafts";
import { canAct, send, view } from "../session/store";
import { Button, Dialog, Field, Notice, openDialog, submits } from "../ui";
import { Overtaken } from "./Overtaken";
import { type Subject, scenes, subjectName } from "./subjects";

type Draft = Omit<SaveNote, "type">;

/** Opens the form for a new note, or for the one named by `note`. */
export function openNoteEditor(start: Partial<Draft> = {}): void {
  openDialog((close) => <NoteEditor start={{ title: "", ...start }} onClose={close} />);
}

function NoteEditor({ start, onClose }: { start: Draft; onClose: () => void }) {
  const form = useId();
  const [draft, forget] = useDraft(`note.${start.note ?? "new"}`, start);
  const saved = view.value.notes[start.note ?? ""];
  const deleted = !!start.note && !saved;
  const revision = saved?.revision ?? 0;
  const saving = useSignal(false);
  const sending = useSignal(false);
  const overtaken = !saving.value && saved && revision !== draft.value.revision;

  function change(more: Partial<Draft>) {
    draft.value = { ...draft.value, ...more };
  }

  function discard() {
    forget();
    onClose();
  }

  async function save(more: Partial<Draft> = {}) {
    saving.value = true;
    const reply = await send({ type: "save_note", ...draft.value, ...more });
    if (reply.type === "done") discard();
    else saving.value = false;
  }

  const saveAsNew = () => save({ note: null, revision: null });

  const footer = (
    <>
      <Button onClick={discard}>Cancel</Button>
      <Button type="submit" form={form} variant="primary" disabled={!canAct.value || sending.value}>
        {deleted ? "Save as a new note" : "Save note"}
      </Button>
    </>
  );
  return (
    <Dialog title={start.note ? "Edit note" : "New note"} onClose={onClose} footer={footer}>
      <form id={form} class="stack" onSubmit={submits(deleted ? saveAsNew : save)}>
        {deleted && <Notice tone="danger">Someone else has deleted this note.</Notice>}
        {overtaken && (
          <Overtaken
            noun="note"
            saved={saved}
            onKeepBoth={saveAsNew}
            onReplace={() => save({ revision })}
          />
        )}
        {!!saved?.shown_to?.length && (
          <Notice>Those who have been shown this note will see your changes.</Notice>
        )}
        <Field label="Title">
          <input
            name="title"
            required
            autofocus
            maxLength={80}
            value={draft.value.title}
            onInput={(event) => change({ title: event.currentTarget.value })}
          />
        </Field>
        <MarkdownField
          text={draft.value.text ?? ""}
          onChange={(text) => change({ text })}
          onBusy={(now) => {
            sending.value = now;
          }}
        />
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
