import { useSignal } from "@preact/signals";
import { CircleAlert, ImageUp } from "lucide-preact";
import { useTransfer } from "../files/useTransfer";
import { castInWords, packOf } from "../gm/pack";
import { portraitUrl } from "../map/addresses";
import { squareName, squareNamed } from "../map/geometry";
import { openMap } from "../map/shown";
import { FileButton, IMAGES, sendPicture } from "../map/uploading";
import type { SceneView } from "../protocol/views.gen";
import type { CharacterView } from "../session/shapes";
import { send, view } from "../session/store";
import { Button, bind, Checkbox, Dialog, Field, Notice, openDialog, submits, toast } from "../ui";

/** With `earlier`, that scene is saved again: from how things stand now, unless `keepCast`. */
export function openSaveDialog(earlier?: SceneView, keepCast = false) {
  openDialog((close) => <SaveDialog earlier={earlier} keepCast={keepCast} onClose={close} />);
}

interface Props {
  earlier?: SceneView;
  keepCast: boolean;
  onClose: () => void;
}

function SaveDialog({ earlier, keepCast, onClose }: Props) {
  const { atlas, characters, notes } = view.value;
  const entry = earlier && packOf(view.value).scenes?.[earlier.id];
  const name = useSignal(entry?.name ?? "");
  const text = useSignal(entry?.text ?? "");
  const first = earlier ? earlier.map : openMap.value;
  const map = useSignal(first && first in atlas.maps ? first : "");
  const backdrop = useSignal(earlier?.backdrop ?? null);
  const start = useSignal("");
  const ticked = useSignal<Record<string, boolean>>({});

  const others = Object.entries(characters).filter(
    ([, each]) => each.side !== "party" && !each.owner,
  );
  const saved = entry?.cast ?? [];
  const plays = (each: CharacterView, member: (typeof saved)[number]) =>
    member.name ? member.name === each.name : each.scene === earlier?.id;
  const missing = saved.filter((member) => !others.some(([, each]) => plays(each, member)));
  const present = (each: CharacterView) => {
    if (saved.some((member) => plays(each, member))) return true;
    if (map.value && map.value !== atlas.shown) return each.map === map.value;
    // Whoever is on stage for another scene is no part of this one.
    return !each.offstage && !(earlier && each.scene && each.scene !== earlier.id);
  };
  const cast = others.filter(([id, each]) => ticked.value[id] ?? present(each)).map(([id]) => id);
  const filed = (id: string) => ticked.value[id] ?? (!!earlier && notes[id]?.scene === earlier.id);
  const loose = Object.entries(notes).filter(([, { scene }]) => !scene || scene === earlier?.id);
  const tick = (id: string) => (on: boolean) => {
    ticked.value = { ...ticked.value, [id]: on };
  };

  async function save() {
    const square = map.value && start.value.trim() ? squareNamed(start.value) : undefined;
    if (square === null) return toast("Name a square by its column and row, such as C4.", "danger");
    const answer = await send({
      type: "save_scene",
      scene: earlier?.id,
      name: name.value,
      text: text.value,
      map: map.value || null,
      characters: cast,
      notes: loose.map(([id]) => id).filter(filed),
      backdrop: map.value ? null : backdrop.value,
      start: square,
      keep_cast: keepCast,
    });
    if (answer.type !== "done") return;
    toast(`${name.value} is saved.`, "good");
    onClose();
  }

  return (
    <Dialog title={entry?.name ?? "Save as a scene"} onClose={onClose}>
      <form class="stack" onSubmit={submits(save)}>
        {!keepCast && missing.length > 0 && (
          <Notice tone="danger" icon={CircleAlert}>
            <p>
              Not at the table, so saving drops them: {castInWords(missing)}. To keep them, first
              choose “Lay it out unseen”.
            </p>
          </Notice>
        )}
        <Field label="Name" help="Players never see it.">
          <input name="name" required maxLength={80} autocomplete="off" {...bind(name)} />
        </Field>
        <Field label="What happens here">
          <textarea name="text" rows={4} maxLength={4000} {...bind(text)} />
        </Field>
        <Field label="Map">
          <select disabled={keepCast} {...bind(map)}>
            <option value="">No map</option>
            {Object.entries(atlas.maps).map(([id, each]) => (
              <option key={id} value={id}>
                {each.name}
              </option>
            ))}
          </select>
        </Field>
        {map.value ? (
          <Field
            label="The party arrives at"
            help={`A square, such as C4. Left empty, ${
              keepCast ? "it stays as it is" : "the heroes start where you have placed them"
            }.`}
          >
            <input name="start" maxLength={5} autocomplete="off" {...bind(start)} />
          </Field>
        ) : (
          <BackdropPicker picture={backdrop.value} set={(id) => (backdrop.value = id)} />
        )}
        {!keepCast && (
          <fieldset class="scene-choices">
            <legend class="eyebrow">Cast</legend>
            {others.length === 0 && (
              <p class="muted small">Add creatures off stage to cast them.</p>
            )}
            {others.map(([id, each]) => (
              <Checkbox
                key={id}
                label={`${each.name}${whereabouts(each, map.value)}`}
                checked={cast.includes(id)}
                onChange={tick(id)}
              />
            ))}
          </fieldset>
        )}
        {loose.length > 0 && (
          <fieldset class="scene-choices">
            <legend class="eyebrow">Handouts</legend>
            {loose.map(([id, { title }]) => (
              <Checkbox key={id} label={title} checked={filed(id)} onChange={tick(id)} />
            ))}
          </fieldset>
        )}
        <Button type="submit" variant="primary">
          Save the scene
        </Button>
      </form>
    </Dialog>
  );
}

function whereabouts({ map, at, squares, hidden, alias }: CharacterView, on: string): string {
  const square = map === on ? at : squares?.[on];
  const words = [square && squareName(square), hidden && "hidden", alias && `as ${alias}`];
  return words.some(Boolean) ? ` (${words.filter(Boolean).join(", ")})` : "";
}

function BackdropPicker(props: { picture: string | null; set: (id: string | null) => void }) {
  const { run, status, busy } = useTransfer();
  const upload = (file: File) =>
    run(async (watch) => props.set((await sendPicture({ type: "load_art" }, file, watch)).created));
  return (
    <>
      {props.picture && <img class="scene-art" src={portraitUrl(props.picture)} alt="Backdrop" />}
      <div class="row">
        <FileButton icon={ImageUp} accept={IMAGES} disabled={busy} onFile={upload}>
          Choose a backdrop
        </FileButton>
        {props.picture && <Button onClick={() => props.set(null)}>Remove it</Button>}
      </div>
      {status}
    </>
  );
}
