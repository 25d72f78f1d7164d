import { Eye, Grid3x3, Map as MapIcon, MapPin, Pencil, Trash2, Upload } from "lucide-preact";
import type { MapView } from "../protocol/maps.gen";
import type { CharacterView } from "../session/shapes";
import { canAct, send, view } from "../session/store";
import { narrow, pane } from "../table/panes";
import { askForName } from "../table/questions";
import { Badge, Button, Empty, Menu } from "../ui";
import { startAligning } from "./aligning";
import { chart, isLive, placing, tokenOf } from "./board";
import { showToPlayers } from "./Hints";
import { addBlankMap, prepare, uploadMap } from "./NewMap";
import { openMap } from "./shown";
import { Face } from "./Tokens";
import { confirmFirst } from "./Toolbar";
import { FileButton, IMAGES } from "./uploading";

/** The GM's "Maps" side tab. A file can be dropped anywhere on it. */
export function MapsPanel() {
  const maps = Object.entries(view.value.atlas.maps);
  // A phone's picker greys out the file endings that it does not know.
  const accept = narrow.value ? undefined : `${IMAGES},.dd2vtt,.uvtt,.df2vtt`;
  function drop(event: DragEvent) {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file && canAct.value) uploadMap(file);
  }
  return (
    <fieldset
      class="stack maps"
      aria-label="Maps"
      disabled={!canAct.value}
      onDragOver={(event) => event.preventDefault()}
      onDrop={drop}
    >
      <div class="map-pair">
        <FileButton icon={Upload} accept={accept} onFile={uploadMap}>
          Upload a map
        </FileButton>
        <Button icon={Grid3x3} onClick={addBlankMap}>
          Blank grid
        </Button>
      </div>
      {maps.length === 0 ? (
        <Empty icon={MapIcon} title="No maps yet">
          <p>
            Upload a PNG, JPEG, WebP or Universal VTT file, or drop one here. Players see nothing
            until you show it.
          </p>
        </Empty>
      ) : (
        <ul class="maps-list">
          {maps.map(([id, map]) => (
            <MapRow key={id} id={id} map={map} />
          ))}
        </ul>
      )}
      {openMap.value && <Unplaced />}
    </fieldset>
  );
}

function MapRow({ id, map }: { id: string; map: MapView }) {
  const shown = view.value.atlas.shown === id;
  const rename = (name: string) => send({ type: "rename_map", map: id, name });
  const effect =
    "Its fog, walls and sketches go with it. Undo brings it back only if it is in use.";
  const items = [
    shown && { label: "Put the map away", icon: MapIcon, onSelect: () => showToPlayers(null) },
    {
      label: "Rename",
      icon: Pencil,
      onSelect: () => askForName({ title: "Rename the map", value: map.name, save: rename }),
    },
    map.picture && {
      label: "Line up the grid",
      icon: Grid3x3,
      onSelect: () => {
        prepare(id);
        startAligning(id);
      },
    },
    {
      label: "Remove",
      icon: Trash2,
      danger: true,
      divided: true,
      onSelect: () => confirmFirst(`Remove ${map.name}`, effect, { type: "retire_map", map: id }),
    },
  ];
  return (
    <li data-open={openMap.value === id || undefined}>
      <button type="button" aria-current={openMap.value === id} onClick={() => prepare(id)}>
        <strong>{map.name}</strong>
        <span class="muted small">
          {map.columns} × {map.rows} squares
        </span>
      </button>
      {shown ? (
        <Badge tone="good" icon={Eye}>
          Shown
        </Badge>
      ) : (
        <Button size="small" aria-label={`Show ${map.name}`} onClick={() => showToPlayers(id)}>
          Show
        </Button>
      )}
      <Menu label={`${map.name}: menu`} size="small" items={items} />
    </li>
  );
}

function whereabouts({ map, offstage }: CharacterView): string {
  if (!offstage) return "On stage";
  const elsewhere = map !== openMap.value && view.value.atlas.maps[map ?? ""];
  return elsewhere ? `On ${elsewhere.name}` : "Off stage";
}

function Unplaced() {
  const away = Object.entries(view.value.characters).filter(([id]) => !tokenOf(id));
  // Placing them all changes nobody's part: those in play stay in it, and the rest keep waiting.
  const together = away.filter(([, { map, offstage }]) => !map && !offstage === isLive.value);
  const place = (ids: string[]) => {
    placing.value = ids;
    if (narrow.value) pane.value = "play";
  };
  return (
    <section aria-labelledby="maps-unplaced">
      <div class="row">
        <h2 id="maps-unplaced" class="eyebrow grow">
          Not on {chart.value.name}
        </h2>
        {together.length > 1 && (
          <Button size="small" onClick={() => place(together.map(([id]) => id))}>
            Place the {together.length} {isLive.value ? "on" : "off"} stage
          </Button>
        )}
      </div>
      {away.length === 0 && <p class="muted small">Nobody. Creatures that you add wait here.</p>}
      {away.length > 0 && !isLive.value && (
        <p class="muted small">
          A creature placed here is off stage until the map is shown. Heroes play on, and start
          where you put them.
        </p>
      )}
      <ul class="listing">
        {away.map(([id, character]) => (
          <li key={id}>
            <Face token={character} />
            <div class="grow">
              {character.name}
              <p class="muted small">{whereabouts(character)}</p>
            </div>
            <Button
              size="small"
              icon={MapPin}
              aria-label={`Place ${character.name}`}
              onClick={() => place([id])}
            >
              Place
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
