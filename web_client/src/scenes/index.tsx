import "./scenes.css";
import "../notes/notes.css";
import {
  ArrowDown,
  ArrowUp,
  Clapperboard,
  EyeOff,
  FlaskConical,
  Pencil,
  RotateCcw,
  Save,
  Trash2,
} from "lucide-preact";
import { castInWords, packOf } from "../gm/pack";
import { portraitUrl } from "../map/addresses";
import { preparing } from "../map/shown";
import { NoteCard } from "../notes/NoteCard";
import type { SceneView } from "../protocol/views.gen";
import { canAct, send, view } from "../session/store";
import { narrow, pane } from "../table/panes";
import { openTryFight } from "../tactics/lazy";
import { Badge, Button, Confirm, Empty, Menu, openDialog, toast } from "../ui";
import { AdventureFiles } from "./AdventureFiles";
import { openSaveDialog } from "./SaveDialog";

/** The GM's "Scenes" side tab: the running order, with the handouts of the scene in play. */
export function ScenesPanel() {
  const { scenes = [], scene } = view.value;
  const next = scenes.findIndex(({ id }) => id === scene) + 1;
  return (
    <fieldset class="stack scenes" aria-label="Scenes" disabled={!canAct.value}>
      <Button icon={Save} onClick={() => openSaveDialog()}>
        Save as a scene
      </Button>
      {scenes.length === 0 ? (
        <Empty icon={Clapperboard} title="No scenes yet">
          <p>Lay out a map and its creatures unseen, and save them. One click sets it all.</p>
        </Empty>
      ) : (
        <ol class="stack">
          {scenes.map((each, place) => (
            <SceneCard key={each.id} scene={each} place={place} next={place === next} />
          ))}
        </ol>
      )}
      <AdventureFiles empty={scenes.length === 0} />
    </fieldset>
  );
}

function SceneCard({ scene, place, next }: { scene: SceneView; place: number; next: boolean }) {
  const { id, map, backdrop } = scene;
  const { scenes = [], atlas, notes } = view.value;
  const { name = "", text, cast = [] } = packOf(view.value).scenes?.[id] ?? {};
  const playing = view.value.scene === id;
  const handouts = Object.entries(notes).filter(([, note]) => note.scene === id);

  async function set() {
    if ((await send({ type: "set_scene", scene: id })).type !== "done") return;
    preparing.value = null;
    if (narrow.value) pane.value = "play";
  }
  async function layOut() {
    if ((await send({ type: "lay_out_scene", scene: id })).type !== "done") return;
    if (map) preparing.value = map;
    toast(`Only you see ${name}. Change it, then choose “Save its cast again”.`);
  }
  const moveBefore = (other: number) => () =>
    send({ type: "move_scene", scene: id, before: scenes[other]?.id });
  const items = [
    playing && { label: "Set it afresh", icon: RotateCcw, onSelect: set },
    { label: "Try this fight", icon: FlaskConical, onSelect: () => openTryFight(id) },
    { label: "Edit", icon: Pencil, onSelect: () => openSaveDialog(scene, true) },
    !playing && { label: "Lay it out unseen", icon: EyeOff, onSelect: layOut },
    { label: "Save its cast again", icon: Save, onSelect: () => openSaveDialog(scene) },
    place > 0 && { label: "Move up", icon: ArrowUp, onSelect: moveBefore(place - 1) },
    place < scenes.length - 1 && {
      label: "Move down",
      icon: ArrowDown,
      onSelect: moveBefore(place + 2),
    },
    { label: "Remove", icon: Trash2, danger: true, onSelect: () => confirmRemove(id, name) },
  ];
  const summary = [
    map ? (atlas.maps[map]?.name ?? "Its map is removed") : "No map",
    castInWords(cast),
    handouts.length > 0 && `${handouts.length} to hand out`,
  ];
  return (
    <li class="scene" aria-label={name} aria-current={playing || undefined}>
      {backdrop && <img class="scene-art" src={portraitUrl(backdrop)} alt="" />}
      <div class="row">
        <h3 class="grow">
          {place + 1}. {name}
        </h3>
        {playing && <Badge tone="good">In play</Badge>}
        <Menu label={`${name}: menu`} size="small" items={items} />
      </div>
      <p class="muted small">{summary.filter(Boolean).join(" · ")}</p>
      {(playing || next) && text && <p class="small scene-text">{text}</p>}
      {playing ? (
        handouts.length > 0 && (
          <ul class="stack" aria-label="Handouts">
            {handouts.map(([key, note]) => (
              <NoteCard key={key} id={key} note={note} />
            ))}
          </ul>
        )
      ) : (
        <Button size="small" variant={next ? "primary" : undefined} onClick={set}>
          Set the scene<span class="sr-only">: {name}</span>
        </Button>
      )}
    </li>
  );
}

function confirmRemove(id: string, name: string) {
  openDialog((close) => (
    <Confirm
      danger
      title={`Remove ${name}?`}
      action="Remove scene"
      onConfirm={() => send({ type: "retire_content", kind: "scenes", id })}
      onClose={close}
    >
      <p>Its map, creatures and notes stay. Homebrew can restore it.</p>
    </Confirm>
  ));
}
