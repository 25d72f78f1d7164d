/** The gestures of the GM's wall tool. */
import type { WallKind } from "../../protocol/walls.gen";
import { send } from "../../session/store";
import { chart } from "../board";
import { linePath, type Spot, same, stepsBetween, UNIT } from "../geometry";
import type { Gesture } from "../gestures";
import { openMap } from "../shown";
import {
  along,
  anchor,
  apart,
  lightFeet,
  lights,
  mode,
  nearest,
  offWall,
  picked,
  shareNearest,
  snaps,
  type Wall,
  walls,
} from "./editor";

/** In squares: how near a press must be to take hold of something, and how far makes a drag. */
const GRIP = 0.3;
const DRAG = 0.15;

const edit = (type: string, fields: object) => send({ type, map: openMap.value, ...fields });

export const pathThrough = (...spots: Spot[]) =>
  linePath(spots.map(([x, y]) => [UNIT * x, UNIT * y]));

function onMap([x, y]: Spot): Spot {
  const inside = (value: number, most: number) => Math.max(0, Math.min(value, most));
  return [inside(x, chart.value.columns), inside(y, chart.value.rows)];
}

function cornerNear(spot: Spot, reach: number, but?: Spot): Spot | undefined {
  const ends = walls.value.flatMap(({ from, to }) => [from, to]);
  const others = but ? ends.filter((end) => !same(end, but)) : ends;
  return nearest(others, (end) => apart(end, spot), reach);
}

/** To a wall's end, or else to the grid. The keyboard's square goes to its top left corner. */
export function snapped(spot: Spot, freely = false, but?: Spot): Spot {
  const free = freely || !snaps.value;
  const corner = cornerNear(spot, free ? GRIP / 2 : GRIP, but);
  return corner ?? onMap(free ? spot : [Math.ceil(spot[0] - 0.5), Math.ceil(spot[1] - 0.5)]);
}

const wallNear = (spot: Spot, reach = GRIP) =>
  nearest(walls.value, (wall) => offWall(wall, spot), reach);
const lightNear = (spot: Spot) => nearest(lights.value, ({ at }) => apart(at, spot), GRIP);

export function building(start: Spot): Gesture {
  switch (mode.value) {
    case "wall":
      return drawing(start, "wall", chainTo);
    case "room":
      return room(start);
    case "light":
      return {
        moveTo: () => ({}),
        finish: () => edit("add_light", { at: onMap(start), feet: lightFeet.value }),
      };
    case "change":
      return changing(start);
    case "erase":
      return erasing(start);
    default: {
      const kind = mode.value;
      return drawing(start, kind, () => edit("add_wall", { ...opening(start), kind }));
    }
  }
}

/** A drag draws from end to end, and a tap does what its kind would have it do. */
function drawing(start: Spot, kind: WallKind, onTap: (at: Spot) => Promise<unknown>): Gesture {
  let [from, to] = [start, start];
  return {
    moveTo(spot, freely) {
      from = snapped(start, freely);
      to = apart(spot, start) > DRAG ? snapped(spot, freely) : from;
      return { walls: pathThrough(from, to) };
    },
    finish() {
      if (same(from, to)) return onTap(from);
      anchor.value = null;
      return edit("add_wall", { from, to, kind });
    },
  };
}

/** Each tap carries the chain on, and a second tap on one spot ends it. */
async function chainTo(to: Spot): Promise<unknown> {
  const from = anchor.value;
  anchor.value = from && same(from, to) ? null : to;
  return from && anchor.value && edit("add_wall", { from, to });
}

/** A square's width of the wall that was tapped, or else the nearest side of a square. */
function opening(spot: Spot): { from: Spot; to: Spot } {
  const wall = wallNear(spot, 0.51);
  if (wall?.kind === "wall") {
    const length = apart(wall.from, wall.to);
    const first = Math.max(0, Math.min(Math.floor(shareNearest(wall, spot) * length), length - 1));
    return {
      from: along(wall, first / length),
      to: along(wall, Math.min((first + 1) / length, 1)),
    };
  }
  const [x, y] = onMap(spot);
  const upright = Math.abs(x - Math.round(x)) < Math.abs(y - Math.round(y));
  const from: Spot = upright ? [Math.round(x), Math.floor(y)] : [Math.floor(x), Math.round(y)];
  return { from, to: [from[0] + +!upright, from[1] + +upright] };
}

function room(start: Spot): Gesture {
  let points: Spot[] = [];
  return {
    moveTo(spot, freely) {
      const [[x, y], [right, bottom]] = [snapped(start, freely), snapped(spot, freely)];
      const corners: Spot[] = [
        [x, y],
        [right, y],
        [right, bottom],
        [x, bottom],
        [x, y],
      ];
      points = x === right || y === bottom ? [] : corners;
      return { walls: pathThrough(...corners) };
    },
    finish: async () => points.length > 0 && edit("add_walls", { points }),
  };
}

/** A tap picks a wall or a light. A drag moves the light, corner or wall that it begins on. */
function changing(start: Spot): Gesture {
  const [light, corner, wall] = [lightNear(start), cornerNear(start, GRIP), wallNear(start, 0.51)];
  picked.value = (light ?? wall)?.id ?? null;
  let move: (() => Promise<unknown>) | null = null;
  const meeting = corner && walls.value.filter((w) => same(w.from, corner) || same(w.to, corner));

  function shifted({ from, to }: Wall, spot: Spot, freely: boolean) {
    const step = (by: number) => (freely || !snaps.value ? by : Math.round(by));
    const [across, down] = [step(spot[0] - start[0]), step(spot[1] - start[1])];
    const shift = ([x, y]: Spot) => onMap([x + across, y + down]);
    return { from: shift(from), to: shift(to) };
  }

  return {
    moveTo(spot, freely) {
      move = null;
      if (apart(spot, start) < DRAG) return {};
      if (light) {
        move = () => edit("add_light", { at: onMap(spot), feet: light.feet, replaces: light.id });
        return { walls: pathThrough(onMap(spot)) };
      }
      if (corner && meeting) {
        const to = snapped(spot, freely, corner);
        move = () => edit("move_corner", { from: corner, to });
        const far = meeting.map((each) => (same(each.from, corner) ? each.to : each.from));
        return { walls: far.map((end) => pathThrough(end, to)).join("") };
      }
      if (!wall) return {};
      const ends = shifted(wall, spot, freely);
      move = () => edit("change_wall", { wall: wall.id, ...ends });
      return { walls: pathThrough(ends.from, ends.to) };
    },
    finish: async () => move?.(),
  };
}

function erasing(start: Spot): Gesture {
  const erased = new Set<string>();
  let last = start;
  return {
    moveTo(spot) {
      for (const at of stepsBetween(last, spot, GRIP / 2)) {
        const rubbed = lightNear(at) ?? wallNear(at);
        if (rubbed) erased.add(rubbed.id);
      }
      last = spot;
      return { erased };
    },
    finish: async () =>
      erased.size && edit("erase_walls", { walls: [...erased], lights: [...erased] }),
  };
}
