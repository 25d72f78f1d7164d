import type { SaveNote } from "../protocol/commands.gen";
import { send, view } from "../session/store";
import { Field, Notice, openDialog } from "../ui";
import { Editor } from "./Editor";
import { type Subject, scenes, subjectName } from "./subjects";

type Draft = Omit<SaveNote, "type">;

/** Opens the form for a new note, or for the one named by `note`. */
export function openNoteEditor(start: Partial<Draft> = {}): void {
  openDialog((close) => <NoteEditor start={{ title: "", ...start }} onClose={close} />);
}

function NoteEditor({ start, onClose }: { start: Draft; onClose: () => void }) {
  const saved = view.value.notes[start.note ?? ""];
  const notice = !!saved?.shown_to?.length && (
    <Notice>Those who have been shown this note will see your changes.</Notice>
  );
  return (
    <Editor
      noun="note"
      draftName={`note.${start.note ?? "new"}`}
      start={start}
      saved={saved}
      whenGone="Someone else has deleted this note."
      notice={notice}
      onSave={(draft) => send({ type: "save_note", ...draft })}
      onClose={onClose}
    >
      {(draft, change) => <SubjectField subject={draft} onChange={change} />}
    </Editor>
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
