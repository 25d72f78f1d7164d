import { useSignal } from "@preact/signals";
import { ImageUp } from "lucide-preact";
import { useTransfer } from "../files/useTransfer";
import { packOf } from "../gm/pack";
import { portraitUrl } from "../map/addresses";
import { squareName } from "../map/geometry";
import { openMap } from "../map/shown";
import { FileButton, IMAGES, sendPicture } from "../map/uploading";
import type { SceneView } from "../protocol/views.gen";
import type { CharacterView } from "../session/shapes";
import { send, view } from "../session/store";
import { Button, bind, Checkbox, Dialog, Field, openDialog, submits, toast } from "../ui";

/** With `earlier`, that scene is saved again, from how things stand now. */
export function openSaveDialog(earlier?: SceneView) {
  openDialog((close) => <SaveDialog earlier={earlier} onClose={close} />);
}

function SaveDialog({ earlier, onClose }: { earlier?: SceneView; onClose: () => void }) {
  const { atlas, characters, notes } = view.value;
  const entry = earlier && packOf(view.value).scenes?.[earlier.id];
  const name = useSignal(entry?.name ?? "");
  const text = useSignal(entry?.text ?? "");
  const first = earlier ? earlier.map : openMap.value;
  const map = useSignal(first && first in atlas.maps ? first : "");
  const backdrop = useSignal(earlier?.backdrop ?? null);
  const ticked = useSignal<Record<string, boolean>>({});

  const others = Object.entries(characters).filter(
    ([, each]) => each.side !== "party" && !each.owner,
  );
  const present = (each: CharacterView) =>
    map.value && map.value !== atlas.shown ? each.map === map.value : !each.offstage;
  const cast = others.filter(([id, each]) => ticked.value[id] ?? present(each)).map(([id]) => id);
  const filed = (id: string) => ticked.value[id] ?? (!!earlier && notes[id]?.scene === earlier.id);
  const loose = Object.entries(notes).filter(([, { scene }]) => !scene || scene === earlier?.id);
  const tick = (id: string) => (on: boolean) => {
    ticked.value = { ...ticked.value, [id]: on };
  };

  async function save() {
    const answer = await send({
      type: "save_scene",
      scene: earlier?.id,
      name: name.value,
      text: text.value,
      map: map.value || null,
      characters: cast,
      notes: loose.map(([id]) => id).filter(filed),
      backdrop: map.value ? null : backdrop.value,
    });
    if (answer.type !== "done") return;
    toast(`${name.value} is saved.`, "good");
    onClose();
  }

  return (
    <Dialog title={entry ? `Save ${entry.name} again` : "Save as a scene"} onClose={onClose}>
      <form class="stack" onSubmit={submits(save)}>
        {entry && (
          <p class="muted small">
            Its cast and squares become those below. Set the scene first to start from its own.
          </p>
        )}
        <Field label="Name" help="Players never see it.">
          <input name="name" required maxLength={80} autocomplete="off" {...bind(name)} />
        </Field>
        <Field label="What happens here">
          <textarea name="text" rows={2} maxLength={4000} {...bind(text)} />
        </Field>
        <Field label="Map">
          <select {...bind(map)}>
            <option value="">No map</option>
            {Object.entries(atlas.maps).map(([id, each]) => (
              <option key={id} value={id}>
                {each.name}
              </option>
            ))}
          </select>
        </Field>
        {!map.value && (
          <BackdropPicker picture={backdrop.value} set={(id) => (backdrop.value = id)} />
        )}
        <fieldset class="scene-choices">
          <legend class="eyebrow">Cast</legend>
          {others.length === 0 && <p class="muted small">Add creatures off stage to cast them.</p>}
          {others.map(([id, each]) => (
            <Checkbox
              key={id}
              label={`${each.name}${whereabouts(each, map.value)}`}
              checked={cast.includes(id)}
              onChange={tick(id)}
            />
          ))}
        </fieldset>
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
