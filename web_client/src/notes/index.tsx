import "./notes.css";
import { signal, useSignal } from "@preact/signals";
import { NotebookPen, Plus } from "lucide-preact";
import type { NoteView } from "../protocol/views.gen";
import { canAct, isGm, view } from "../session/store";
import { Button, bind, Empty, Tabs } from "../ui";
import { Journal } from "./Journal";
import { NoteCard } from "./NoteCard";
import { openNoteEditor } from "./NoteEditor";
import { subjectName } from "./subjects";

export { ClueOffer } from "./ClueOffer";
export { openNoteEditor };

const SEARCH_FROM_NOTES = 6;

const book = signal<"notes" | "shared" | "private">("notes");

/** The "Notes" side tab. */
export function NotesPanel() {
  const books = [
    { id: "notes", label: isGm.value ? "Yours" : "Handouts" },
    { id: "shared", label: "Journal" },
    { id: "private", label: "Private" },
  ] as const;
  return (
    <Tabs
      class="notes-books"
      label="Books"
      tabs={books}
      current={book.value}
      onChange={(id) => {
        book.value = id;
      }}
    >
      {book.value === "notes" ? (
        <Notes />
      ) : (
        <Journal key={book.value} shared={book.value === "shared"} />
      )}
    </Tabs>
  );
}

/** All of the GM's notes, or those that a player has been shown. */
function Notes() {
  const sought = useSignal("");
  const notes = Object.entries(view.value.notes);
  if (notes.length === 0) return <NoNotes />;
  const found = notes.filter(([, note]) => mentions(note, sought.value));
  return (
    <div class="notes stack">
      <div class="row">
        {(notes.length >= SEARCH_FROM_NOTES || sought.value) && (
          <input
            type="search"
            class="grow"
            aria-label="Search the notes"
            placeholder="Search"
            {...bind(sought)}
          />
        )}
        <NewNote />
      </div>
      {found.length === 0 && <p class="muted">No note mentions that.</p>}
      {bySubject(found).map(([subject, group]) => (
        <div key={subject} class="stack">
          <h2 class="eyebrow">{isGm.value ? subject : "Shown to you"}</h2>
          <ul class="stack">
            {group.map(([id, note]) => (
              <NoteCard key={id} id={id} note={note} />
            ))}
          </ul>
        </div>
      ))}
    </div>
  );
}

function NoNotes() {
  return (
    <Empty icon={NotebookPen} title="No notes yet">
      <p>
        {isGm.value
          ? "Write handouts, clues and reminders. Each is private until you show it."
          : "Clues and handouts that the GM shows you are kept here."}
      </p>
      <NewNote />
    </Empty>
  );
}

function NewNote() {
  if (!isGm.value) return null;
  return (
    <Button icon={Plus} disabled={!canAct.value} onClick={() => openNoteEditor()}>
      New note
    </Button>
  );
}

const mentions = (note: NoteView, words: string) =>
  `${note.title} ${note.text}`.toLowerCase().includes(words.trim().toLowerCase());

function bySubject(notes: [string, NoteView][]) {
  const groups = new Map<string, [string, NoteView][]>();
  for (const entry of notes) {
    const subject = subjectName(entry[1]);
    groups.set(subject, [...(groups.get(subject) ?? []), entry]);
  }
  return [...groups];
}
