import type { Signal } from "@preact/signals";
import {
  BrickWall,
  Brush,
  CloudFog,
  Eraser,
  Footprints,
  Grid3x3,
  Keyboard,
  List,
  Maximize,
  Minus,
  MousePointer2,
  Pencil,
  Plus,
  Radar,
  Ruler,
  SquareDashed,
  Unlock,
} from "lucide-preact";
import { send } from "../session/store";
import { Button, type ButtonProps, Confirm, type Icon, IconButton, Menu, openDialog } from "../ui";
import {
  chart,
  chosenTool,
  fogBrush,
  fogCovers,
  fogRemembers,
  gridShown,
  INKS,
  ink,
  mayEdit,
  movesFreely,
  offers,
  preview,
  type Tool,
  tool,
} from "./board";
import type { Camera } from "./camera";
import { openHelp } from "./Help";
import { TOOL_KEYS } from "./keyboard";
import { openMap } from "./shown";
import { putDown } from "./walls/editor";
import { WallChoices } from "./walls/WallChoices";

const TOOLS: [Tool, string, Icon][] = [
  ["move", "Move and select", MousePointer2],
  ["ruler", "Ruler", Ruler],
  ["ping", "Ping", Radar],
  ["fog", "Fog", CloudFog],
  ["draw", "Sketch", Pencil],
  ["walls", "Walls and doors", BrickWall],
];

/** The props that make a button one of a set of choices. */
function chooses<Value>(held: Signal<Value>, value: Value): ButtonProps {
  const onClick = () => {
    held.value = value;
    preview.value = {};
    putDown();
  };
  return { size: "small", variant: "quiet", "aria-pressed": held.value === value, onClick };
}

export function Toolbar() {
  return (
    <div class="map-tools">
      <fieldset class="map-card" aria-label="Map tools">
        {TOOLS.filter(([id]) => offers(id)).map(([id, label, icon]) => (
          <IconButton
            key={id}
            {...chooses(chosenTool, id)}
            aria-pressed={tool.value === id}
            title={`${label} (${TOOL_KEYS[id]})`}
            {...{ label, icon }}
          />
        ))}
      </fieldset>
      {tool.value === "fog" && <FogChoices />}
      {tool.value === "draw" && <InkChoices />}
      {tool.value === "walls" && <WallChoices />}
    </div>
  );
}

function FogChoices() {
  const { columns, rows, vision } = chart.value;
  const remembers = vision && fogRemembers.value;
  const type = remembers ? "set_explored" : "fog";
  const whole = { type, map: openMap.value, from: [0, 0], to: [columns - 1, rows - 1] };
  const all = (action: string, on: boolean, effect: string) => ({
    label: action,
    onSelect: () => confirmFirst(action, effect, { ...whole, on }),
  });
  const wholesale = remembers
    ? [
        all("Forget the whole map", false, "The party keeps only what it sees now."),
        all("Reveal the whole map", true, "Players get all of the floor plan, but no creatures."),
      ]
    : [
        all("Cover the whole map", true, "The fog that you have painted is replaced."),
        all("Clear all fog", false, "Players see all of the map, and every creature in the fog."),
      ];
  return (
    <fieldset class="map-card" aria-label="Fog">
      <Button {...chooses(fogCovers, true)}>{remembers ? "Forget" : "Cover"}</Button>
      <Button {...chooses(fogCovers, false)}>Reveal</Button>
      <hr />
      {vision && (
        <IconButton
          {...chooses(fogRemembers, !remembers)}
          aria-pressed={remembers}
          icon={Footprints}
          label="What the party has explored"
        />
      )}
      {!remembers && (
        <>
          <IconButton {...chooses(fogBrush, 0)} icon={SquareDashed} label="Rectangle" />
          <IconButton {...chooses(fogBrush, 1)} icon={Brush} label="Fine brush" class="map-fine" />
          <IconButton
            {...chooses(fogBrush, 3)}
            icon={Brush}
            label="Broad brush"
            class="map-broad"
          />
        </>
      )}
      <Menu label="All of the fog" size="small" items={wholesale} />
    </fieldset>
  );
}

function InkChoices() {
  const sketches = Object.keys(chart.value.sketches);
  const label = "Erase every sketch";
  const command = { type: "erase_sketches", map: openMap.value, sketches };
  const onSelect = () => confirmFirst(label, "They cannot be brought back.", command);
  return (
    <fieldset class="map-card" aria-label="Ink">
      {Object.entries(INKS).map(([name, colour]) => (
        <Button key={name} {...chooses(ink, colour)} class="button-icon" aria-label={name}>
          <span class="map-ink" style={{ background: colour }} />
        </Button>
      ))}
      <IconButton {...chooses(ink, null)} icon={Eraser} label="Eraser" />
      <Menu
        label="All of the sketches"
        size="small"
        items={[{ label, onSelect, danger: true, disabled: sketches.length === 0 }]}
      />
    </fieldset>
  );
}

/** Undo does not reach fog, sketches or maps, so what changes them wholesale asks first. */
export function confirmFirst<Sent extends { type: string }>(
  action: string,
  effect: string,
  command: Sent,
) {
  openDialog((close) => (
    <Confirm title={`${action}?`} action={action} onConfirm={() => send(command)} onClose={close}>
      <p>{effect}</p>
    </Confirm>
  ));
}

export function ViewButtons(props: { camera: () => Camera | undefined; openList: () => void }) {
  const { camera, openList } = props;
  const toggles = (held: Signal<boolean>, icon: Icon, on: string, off: string) => ({
    icon,
    label: held.value ? off : on,
    onSelect: () => {
      held.value = !held.value;
    },
  });
  const more = [
    { label: "Zoom in", icon: Plus, onSelect: () => camera()?.zoomBy(1.4) },
    { label: "Zoom out", icon: Minus, onSelect: () => camera()?.zoomBy(0.7) },
    toggles(gridShown, Grid3x3, "Show the grid", "Hide the grid"),
    mayEdit.value && toggles(movesFreely, Unlock, "Make my drags free", "Charge for my drags"),
    { label: "Keys and gestures", icon: Keyboard, onSelect: openHelp },
  ];
  const small = { size: "small" } as const;
  return (
    <>
      <div class="map-card map-extras">
        <IconButton {...small} icon={List} label="Positions and distances" onClick={openList} />
        <Menu {...small} label="Map menu" items={more} />
      </div>
      <div class="map-card map-zoom">
        <IconButton {...small} icon={Plus} label="Zoom in" onClick={() => camera()?.zoomBy(1.4)} />
        <IconButton
          {...small}
          icon={Minus}
          label="Zoom out"
          onClick={() => camera()?.zoomBy(0.7)}
        />
        <IconButton {...small} icon={Maximize} label="Whole map" onClick={() => camera()?.fit()} />
      </div>
    </>
  );
}
