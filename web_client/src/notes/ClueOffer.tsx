import { Plus, Search } from "lucide-preact";
import { canAct, send, view } from "../session/store";
import { Button } from "../ui";
import { openNoteEditor } from "./NoteEditor";
import { openShowDialog } from "./ShowDialog";

/** For the GM, once an action has earned a character one of the scene's clues. */
export function ClueOffer() {
  const { clues, characters, notes, scene } = view.value;
  if (!clues) return null;
  const finder = characters[clues.character];
  const seat = finder?.lent_to ?? finder?.owner;
  const small = { size: "small", disabled: !canAct.value } as const;
  return (
    <section class="clues stack" aria-label="Clues to reveal">
      <p role="status">
        <Search aria-hidden /> <strong>{finder?.name} has earned a clue.</strong>{" "}
        {clues.notes.length ? "Choose one to reveal." : "None is prepared here."}
        {!!clues.queue?.length &&
          ` Next: ${clues.queue.map((id) => characters[id]?.name).join(", ")}.`}
      </p>
      {clues.notes.length > 0 && (
        <ul class="clues-list">
          {clues.notes.map((id) => (
            <li key={id}>
              <p class="grow">
                <strong>{notes[id]?.title}</strong> <span class="muted">{notes[id]?.text}</span>
              </p>
              <Button {...small} onClick={() => openShowDialog(id, seat ? [seat] : [])}>
                Reveal
                <span class="sr-only">
                  {" "}
                  {notes[id]?.title}: {notes[id]?.text}
                </span>
              </Button>
            </li>
          ))}
        </ul>
      )}
      <div class="row">
        <Button {...small} icon={Plus} onClick={() => openNoteEditor({ scene })}>
          Write a clue
        </Button>
        <Button {...small} variant="quiet" onClick={() => send({ type: "dismiss_clues" })}>
          Reveal nothing
        </Button>
      </div>
    </section>
  );
}
