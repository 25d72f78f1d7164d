import { useSignal } from "@preact/signals";
import { ImageOff, ImagePlus, Images } from "lucide-preact";
import { plainly } from "../builder/useFinder";
import { DropZone } from "../files/DropZone";
import { FileButton, IMAGES, sendPicture } from "../map/uploading";
import { canAct, send } from "../session/store";
import { Badge, Button, Dialog, toast } from "../ui";
import { entryOf, idsOn, nameOf, type Shelf } from "./shelves";

/** One file, and the entry that it is for, as `kind/id`. */
interface Pairing {
  file: File;
  target: string;
  done?: boolean;
  fault?: string;
}

function give(target: string, file: File) {
  const [kind, ...id] = target.split("/");
  return sendPicture({ type: "load_art", kind, entry: id.join("/") }, file);
}

const squeezed = (name: string) => plainly(name).replace(/[^\p{L}\p{N}]/gu, "");

/** Many pictures at once, each matched to an entry by its file's name. */
export function PicturesDialog(props: { shelves: readonly Shelf[]; onClose: () => void }) {
  const pairings = useSignal<readonly Pairing[]>([]);
  const sending = useSignal(false);
  const entries = props.shelves.flatMap((shelf) =>
    idsOn(shelf).map((id) => {
      const name = nameOf(shelf.kind, id);
      const spellings = [squeezed(id), squeezed(name)];
      return { target: `${shelf.kind}/${id}`, label: `${name} (${shelf.label})`, spellings };
    }),
  );
  const update = (file: File, more: Partial<Pairing>) => {
    pairings.value = pairings.value.map((each) =>
      each.file === file ? { ...each, ...more } : each,
    );
  };

  /** A card and a creature of one name, such as a Ghoul: the open tab's comes first. */
  function add(files: File[]) {
    const paired = files.map((file) => {
      const stem = file.name.replace(/\.\w+$/, "");
      const bare = stem.replace(/^\d+[\s._-]+|\s*\(\d+\)$/g, "");
      const named = (name: string) => entries.find((e) => e.spellings.includes(squeezed(name)));
      return { file, target: (named(stem) ?? named(bare))?.target ?? "" };
    });
    pairings.value = [...pairings.value, ...paired];
  }

  const waiting = pairings.value.filter(({ target, done }) => target && !done);

  async function sendAll() {
    sending.value = true;
    for (const { file, target } of waiting) {
      await give(target, file).then(
        () => update(file, { done: true, fault: undefined }),
        (error: Error) => update(file, { fault: error.message }),
      );
    }
    sending.value = false;
  }

  const footer = (
    <Button variant="primary" disabled={!canAct.value || !waiting.length} onClick={sendAll}>
      Add {waiting.length} {waiting.length === 1 ? "picture" : "pictures"}
    </Button>
  );
  return (
    <Dialog title="Add pictures" onClose={props.onClose} footer={footer}>
      <div class="stack">
        <DropZone icon={Images} accept={IMAGES} multiple action="Choose pictures" onFiles={add}>
          Drop pictures here, each named for its entry
        </DropZone>
        <p class="muted small">Players get a picture only when they see what it belongs to.</p>
        <ul class="listing" aria-label="Pictures">
          {pairings.value.map(({ file, target, done, fault }, index) => (
            <li key={index} class="brew-pairing">
              <div class="grow">
                <bdi>{file.name}</bdi>
                {!target && <p class="field-help">No entry has that name. Choose one.</p>}
                {fault && <p class="field-error">{fault}</p>}
              </div>
              {done ? (
                <Badge tone="good">Added</Badge>
              ) : (
                <Target
                  label={`${file.name} is for`}
                  entries={entries}
                  target={target}
                  disabled={sending.value}
                  onChange={(now) => update(file, { target: now })}
                />
              )}
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}

interface TargetProps {
  label: string;
  entries: readonly { target: string; label: string }[];
  target: string;
  disabled: boolean;
  onChange: (target: string) => void;
}

/** It lists every entry only once it is touched, since there may be hundreds of these lists. */
function Target({ label, entries, target, disabled, onChange }: TargetProps) {
  const touched = useSignal(false);
  const touch = () => {
    touched.value = true;
  };
  const listed = touched.value || !target ? entries : entries.filter((e) => e.target === target);
  return (
    <select
      aria-label={label}
      value={target}
      disabled={disabled}
      onFocus={touch}
      onPointerEnter={touch}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      <option value="">Left out</option>
      {listed.map((entry) => (
        <option key={entry.target} value={entry.target}>
          {entry.label}
        </option>
      ))}
    </select>
  );
}

/** The buttons for one entry's picture. */
export function EntryPicture({ kind, id }: { kind: string; id: string }) {
  const choose = (file: File) =>
    give(`${kind}/${id}`, file).catch((error: Error) => toast(error.message, "danger"));
  if (!entryOf(kind, id)?.picture) {
    return (
      <FileButton icon={ImagePlus} accept={IMAGES} disabled={!canAct.value} onFile={choose}>
        Picture
      </FileButton>
    );
  }
  const remove = () => send({ type: "set_picture", kind, id });
  return (
    <Button icon={ImageOff} disabled={!canAct.value} onClick={remove}>
      No picture
    </Button>
  );
}
