/** The wall tool's choices, and the line under the map that says what a press would do. */
import {
  BrickWall,
  DoorClosed,
  Eraser,
  Eye,
  Flame,
  KeyRound,
  Magnet,
  Moon,
  Move,
  PanelTop,
  Square,
} from "lucide-preact";
import type { WallKind } from "../../protocol/walls.gen";
import { send } from "../../session/store";
import { Button, type Icon, IconButton } from "../../ui";
import { chart } from "../board";
import { Hint } from "../Hint";
import { openMap } from "../shown";
import { turnKey } from "./doors";
import {
  anchor,
  KIND_NAMES,
  lightFeet,
  lights,
  type Mode,
  mode,
  picked,
  putDown,
  snaps,
  walls,
} from "./editor";

const MODES: Record<Mode, [label: string, icon: Icon, how: string]> = {
  wall: ["Wall", BrickWall, "Tap from corner to corner, or drag."],
  room: ["Room", Square, "Drag from one corner to the opposite."],
  door: ["Door", DoorClosed, "Tap a wall to cut a door into it, or drag."],
  secret_door: ["Secret door", KeyRound, "Tap a wall, or drag. Players see a plain wall."],
  window: ["Window", PanelTop, "Tap a wall, or drag. It passes sight and not steps."],
  light: ["Light", Flame, "Tap to place a light."],
  change: ["Move or change", Move, "Drag a corner, a wall or a light. Tap one to change it."],
  erase: ["Erase walls", Eraser, "Rub out walls and lights."],
};
const REACHES_FT = [5, 10, 15, 20, 30, 40, 60, 90, 120];

const edit = (type: string, fields: object) => send({ type, map: openMap.value, ...fields });
const toggle = (on: boolean | undefined) =>
  ({ size: "small", variant: "quiet", "aria-pressed": !!on }) as const;

export function WallChoices() {
  const { vision, dark } = chart.value;
  const choose = (chosen: Mode) => {
    mode.value = chosen;
    putDown();
  };
  return (
    <fieldset class="map-card map-wall-modes" aria-label="Walls">
      {(Object.keys(MODES) as Mode[]).map((each) => (
        <IconButton
          key={each}
          {...toggle(mode.value === each)}
          label={MODES[each][0]}
          icon={MODES[each][1]}
          onClick={() => choose(each)}
        />
      ))}
      <hr />
      <Button {...toggle(vision)} icon={Eye} onClick={() => edit("set_vision", { on: !vision })}>
        Sight
      </Button>
      <Button
        {...toggle(dark && vision)}
        icon={Moon}
        onClick={() => edit("set_vision", { on: true, dark: !(dark && vision) })}
      >
        Dark
      </Button>
      <IconButton
        {...toggle(snaps.value)}
        icon={Magnet}
        label="Snap to the grid"
        onClick={() => (snaps.value = !snaps.value)}
      />
    </fieldset>
  );
}

export function WallHint() {
  const wall = walls.value.find(({ id }) => id === picked.value);
  const light = lights.value.find(({ id }) => id === picked.value);
  const erase = (
    <Button
      size="small"
      icon={Eraser}
      onClick={() => edit("erase_walls", { walls: [picked.value], lights: [picked.value] })}
    >
      Erase
    </Button>
  );
  if (wall) {
    const become = (kind: string) => edit("change_wall", { wall: wall.id, kind });
    return (
      <Hint words="This is a">
        <select aria-label="Kind" value={wall.kind} onChange={(e) => become(e.currentTarget.value)}>
          {(Object.keys(KIND_NAMES) as WallKind[]).map((kind) => (
            <option key={kind} value={kind}>
              {KIND_NAMES[kind]}
            </option>
          ))}
        </select>
        {wall.open != null && (
          <Button size="small" onClick={() => turnKey(wall)}>
            {wall.locked ? "Unlock" : "Lock"}
          </Button>
        )}
        {erase}
      </Hint>
    );
  }
  if (light) {
    const { id, at } = light;
    return (
      <Hint words="This light reaches">
        <Reach feet={light.feet} onPick={(feet) => edit("add_light", { at, feet, replaces: id })} />
        {erase}
      </Hint>
    );
  }
  const off = !chart.value.vision && walls.value.length > 0;
  const [name, , how] = MODES[mode.value];
  return (
    <Hint words={`${name}. ${how}`}>
      {off && (
        <Button size="small" icon={Eye} onClick={() => edit("set_vision", { on: true })}>
          Turn Sight on, so that walls count
        </Button>
      )}
      {mode.value === "light" && (
        <Reach feet={lightFeet.value} onPick={(feet) => (lightFeet.value = feet)} />
      )}
      {anchor.value && (
        <Button size="small" onClick={putDown}>
          End the chain
        </Button>
      )}
    </Hint>
  );
}

function Reach({ feet, onPick }: { feet: number; onPick: (feet: number) => unknown }) {
  return (
    <select aria-label="Reach" value={feet} onChange={(e) => onPick(Number(e.currentTarget.value))}>
      {[...new Set([...REACHES_FT, feet])]
        .sort((a, b) => a - b)
        .map((each) => (
          <option key={each} value={each}>
            {each} ft
          </option>
        ))}
    </select>
  );
}
