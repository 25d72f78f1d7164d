import { Eye, Lock, Pencil, Trash2 } from "lucide-preact";
import { Markdown } from "../markdown/Markdown";
import type { NoteView } from "../protocol/views.gen";
import { canAct, isGm, send, view } from "../session/store";
import { Badge, Button, Confirm, Menu, openDialog } from "../ui";
import { openNoteEditor } from "./NoteEditor";
import { openShowDialog } from "./ShowDialog";

interface Props {
  id: string;
  note: NoteView;
}

export function NoteCard({ id, note }: Props) {
  return (
    <li class="note">
      <p class="note-title">{note.title}</p>
      {note.text && <Markdown text={note.text} />}
      {isGm.value && <Controls id={id} note={note} />}
    </li>
  );
}

function Controls({ id, note }: Props) {
  const { title, text, scene, character, shown_to = [], revision = 0 } = note;
  const readers = shown_to.flatMap((seat) => view.value.seats[seat]?.name ?? []);
  const edit = () => openNoteEditor({ note: id, title, text, scene, character, revision });
  return (
    <div class="note-controls">
      <div class="grow">
        {readers.length ? (
          <Badge tone="good" icon={Eye}>
            Shown to {readers.join(", ")}
          </Badge>
        ) : (
          <Badge tone="secret" icon={Lock}>
            Private
          </Badge>
        )}
      </div>
      <Button size="small" disabled={!canAct.value} onClick={() => openShowDialog(id)}>
        Show<span class="sr-only"> {title}</span>
      </Button>
      <Menu
        label={`More for ${title}`}
        size="small"
        disabled={!canAct.value}
        items={[
          { label: "Edit", icon: Pencil, onSelect: edit },
          {
            label: "Delete",
            icon: Trash2,
            danger: true,
            onSelect: () => confirmDelete(id, note, readers),
          },
        ]}
      />
    </div>
  );
}

function confirmDelete(id: string, note: NoteView, readers: string[]) {
  openDialog((close) => (
    <Confirm
      danger
      title={`Delete “${note.title}”?`}
      action="Delete note"
      onConfirm={() => send({ type: "retire_note", note: id })}
      onClose={close}
    >
      <p>
        {readers.length > 0 && `It also leaves the notes of ${readers.join(", ")}. `}
        Undo does not bring it back.
      </p>
    </Confirm>
  ));
}
