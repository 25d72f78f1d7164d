import { Archive, ArchiveRestore, Copy, FlaskConical, Pencil, Plus } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useFinder } from "../builder/useFinder";
import { canAct, send } from "../session/store";
import { Badge, Button, Empty, toast } from "../ui";
import { setDraft } from "./draft";
import { filtersOf } from "./filters";
import { EntryPicture } from "./Pictures";
import { Preview } from "./Preview";
import { blank, type Entry, singular } from "./shape";
import { entryOf, idsOn, isRetired, nameOf, type Shelf } from "./shelves";

interface Props {
  shelf: Shelf;
  chosen: string | null;
  onChoose: (id: string) => void;
}

/** One shelf: its entries by name, beside the one that is chosen. */
export function Library({ shelf, chosen, onChoose }: Props) {
  const list = useRef<HTMLUListElement>(null);
  const { kind, label, playable } = shelf;
  const finder = useFinder(idsOn(shelf), {
    noun: label.toLowerCase(),
    wordsOf: (id) => `${nameOf(kind, id)} ${entryOf(kind, id)?.text ?? ""}`,
    filters: filtersOf(shelf),
  });
  const ids = finder.found;
  const current = ids.find((id) => id === chosen) ?? ids[0];

  useLayoutEffect(() => {
    list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [current]);

  // An entry that has just been saved must not hide behind an old search.
  useLayoutEffect(() => {
    if (chosen && !ids.includes(chosen)) finder.clear();
  }, [chosen]);

  function create() {
    const entry = { ...(blank(shelf.shape) as Entry), ...(playable && { playable }) };
    setDraft({ shelf: label, id: null, entry, changed: false });
  }

  return (
    <div class="brew-library">
      <div class="brew-tools">
        {finder.controls}
        <Button variant="primary" icon={Plus} onClick={create}>
          New {singular(label).toLowerCase()}
        </Button>
      </div>
      <ul ref={list} class="brew-list" aria-label={label}>
        {ids.map((id) => (
          <li key={id}>
            <button
              type="button"
              class="menu-item"
              aria-current={id === current}
              onClick={() => onChoose(id)}
            >
              <span class="grow">{nameOf(kind, id)}</span>
              {isRetired(kind, id) && <Badge>Retired</Badge>}
            </button>
          </li>
        ))}
      </ul>
      <section class="brew-chosen stack" aria-label="Chosen entry">
        {current ? (
          <Chosen key={current} shelf={shelf} id={current} />
        ) : (
          <Empty
            icon={FlaskConical}
            title={finder.narrowed ? "Nothing like that" : "Nothing here yet"}
          >
            <p>{shelf.help}</p>
          </Empty>
        )}
      </section>
    </div>
  );
}

function Chosen({ shelf, id }: { shelf: Shelf; id: string }) {
  const { kind, label } = shelf;
  const entry = entryOf(kind, id) ?? {};
  const copy = { ...entry, name: `${[...nameOf(kind, id)].slice(0, 72).join("")} copy` };
  const retired = isRetired(kind, id);

  const restore = () => send({ type: "save_content", content: { [kind]: { [id]: entry } } });
  async function retire() {
    const reply = await send({ type: "retire_content", kind, id });
    if (reply.type === "done") toast("It can no longer be picked. Those who have it keep it.");
  }

  return (
    <>
      <div class="row">
        <Button
          icon={Pencil}
          onClick={() => setDraft({ shelf: label, id, entry, was: entry, changed: false })}
        >
          Edit
        </Button>
        <Button
          icon={Copy}
          onClick={() => setDraft({ shelf: label, id: null, entry: copy, changed: false })}
        >
          Clone
        </Button>
        <Button
          icon={retired ? ArchiveRestore : Archive}
          disabled={!canAct.value}
          onClick={retired ? restore : retire}
        >
          {retired ? "Restore" : "Retire"}
        </Button>
        {shelf.shape.pictured && <EntryPicture kind={kind} id={id} />}
      </div>
      <Preview shelf={shelf} entry={entry} />
    </>
  );
}
