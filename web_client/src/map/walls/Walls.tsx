/** Walls as lines under the tokens, and doors and lights as marks that keep their size. */
import { computed } from "@preact/signals";
import { DoorClosed, DoorOpen, Flame, Lock } from "lucide-preact";
import type { WallKind } from "../../protocol/walls.gen";
import { chart, preview, tool } from "../board";
import { SQUARE_FT, squareName, UNIT } from "../geometry";
import { pinned } from "../Marks";
import { pathThrough, snapped } from "./building";
import { doorSquare, doorWords } from "./doors";
import {
  along,
  anchor,
  doors,
  hover,
  KIND_NAMES,
  lights,
  mode,
  picked,
  type Wall,
  walls,
} from "./editor";
import "./walls.css";

const pathOf = (some: readonly Wall[]) =>
  some.map(({ from, to }) => pathThrough(from, to)).join("");

const lines = computed(() =>
  (Object.keys(KIND_NAMES) as WallKind[]).map((kind) => ({
    kind,
    path: pathOf(walls.value.filter((wall) => wall.kind === kind && !wall.open)),
  })),
);

export function Walls() {
  const editing = tool.value === "walls";
  if (!editing && !chart.value.vision) return null;
  return (
    <g class="map-walls" data-editing={editing}>
      <path class="map-wall-edge" d={lines.value.map(({ path }) => path).join("")} />
      {lines.value.map(({ kind, path }) => (
        <path key={kind} class="map-wall" data-kind={kind} d={path} />
      ))}
      <path class="map-wall" data-kind="open" d={pathOf(doors.value.filter(({ open }) => open))} />
      {editing && <Corners />}
      {editing && <Draft />}
    </g>
  );
}

function Corners() {
  const ends = walls.value.map(({ from, to }) => pathThrough(from) + pathThrough(to));
  return (
    <>
      <path class="map-corners" d={ends.join("")} />
      {lights.value.map(({ id, at: [x, y], feet }) => (
        <circle
          key={id}
          class="map-glow"
          cx={UNIT * x}
          cy={UNIT * y}
          r={(UNIT * feet) / SQUARE_FT}
        />
      ))}
    </>
  );
}

function Draft() {
  const { walls: drawn, erased } = preview.value;
  const aims = hover.value && (mode.value === "wall" || mode.value === "room");
  const next = [anchor.value, aims && hover.value && snapped(hover.value)].filter((at) => !!at);
  const marked = walls.value.filter(({ id }) => id === picked.value || erased?.has(id));
  return (
    <>
      <path class="map-wall-marked" data-erased={!!erased} d={pathOf(marked)} />
      <path class="map-wall-draft" d={drawn ?? (next.length > 0 ? pathThrough(...next) : "")} />
    </>
  );
}

export function Fittings() {
  const editing = tool.value === "walls";
  if (editing) {
    return lights.value.map(({ id, at }) => (
      <span
        key={id}
        class="map-fitting map-light"
        data-picked={picked.value === id}
        style={pinned(at)}
      >
        <Flame aria-hidden />
      </span>
    ));
  }
  return (chart.value.vision ? doors.value : []).map((door) => {
    const Icon = door.open ? DoorOpen : door.locked ? Lock : DoorClosed;
    return (
      <span
        key={door.id}
        class="map-fitting map-door"
        role="img"
        aria-label={`${doorWords(door)}, ${squareName(doorSquare(door))}`}
        title={doorWords(door)}
        data-door={door.id}
        data-kind={door.kind}
        data-open={door.open}
        style={pinned(along(door, 0.5))}
      >
        <Icon aria-hidden />
      </span>
    );
  });
}
