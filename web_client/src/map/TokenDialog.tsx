import { ImageUp } from "lucide-preact";
import { useTransfer } from "../files/useTransfer";
import type { CharacterView } from "../session/shapes";
import { isGm, send, view } from "../session/store";
import { Button, Dialog, Field } from "../ui";
import { SQUARE_FT } from "./geometry";
import { Face } from "./Tokens";
import { FileButton, IMAGES, sendPicture } from "./uploading";

const SIZES = [1, 2, 3, 4, 5, 6];

export function TokenDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const character = view.value.characters[id];
  if (!character) return null;
  const resize = (size: number) => send({ type: "size_token", character: id, size });
  return (
    <Dialog title={`${character.name}’s token`} size="small" onClose={onClose}>
      <div class="stack">
        <Portrait id={id} character={character} />
        {isGm.value && (
          <Field label="Size">
            <select
              value={character.size ?? 1}
              onChange={({ currentTarget }) => resize(Number(currentTarget.value))}
            >
              {SIZES.map((size) => (
                <option key={size} value={size}>
                  {size} × {size} {size === 1 ? "square" : "squares"} ({size * SQUARE_FT} ft)
                </option>
              ))}
            </select>
          </Field>
        )}
      </div>
    </Dialog>
  );
}

function Portrait({ id, character }: { id: string; character: CharacterView }) {
  const { run, status, busy } = useTransfer();
  const { portrait, alias, template, false_face = false } = character;
  const disguise = !!alias;
  const give = (to: string, portrait: string) =>
    send({ type: "set_portrait", character: to, portrait, disguise });
  const remove = () =>
    send({ type: "set_portrait", character: id, portrait: null, disguise: false_face });
  const upload = (file: File) =>
    run(async (watch) => {
      await sendPicture({ type: "load_portrait", character: id, disguise }, file, watch);
    });
  const alike = Object.entries(view.value.characters).filter(
    ([, other]) => other.template === template && !other.portrait && !other.alias && !other.owner,
  );
  return (
    <>
      <div class="row map-portrait">
        <Face token={character} />
        <div class="stack grow">
          <FileButton icon={ImageUp} accept={IMAGES} disabled={busy} onFile={upload}>
            Choose a portrait
          </FileButton>
          {portrait && (
            <Button onClick={remove}>
              {disguise && !false_face ? "Remove the true portrait" : "Remove the portrait"}
            </Button>
          )}
        </div>
      </div>
      {status}
      {alias && (
        <p class="muted small">
          A portrait chosen now is the face of {alias}. The true one stays secret until the disguise
          is dropped.
        </p>
      )}
      {isGm.value && portrait && !disguise && alike.length > 0 && (
        <Button onClick={() => Promise.all(alike.map(([other]) => give(other, portrait)))}>
          Give it to the {alike.length > 1 && alike.length} other{alike.length > 1 && "s"} of this
          kind
        </Button>
      )}
    </>
  );
}
