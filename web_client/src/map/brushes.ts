/** The GM's gestures: fog, pen and eraser. */
import type { Square } from "../protocol/base.gen";
import { send } from "../session/store";
import { chart, fogBrush, fogCovers, fogRemembers } from "./board";
import { block, blockBetween, isOn, type Spot, squareAt, stepsBetween, UNIT } from "./geometry";
import type { Gesture } from "./gestures";
import { openMap } from "./shown";

const SQUARES_A_FRAME = 4000;
const POINTS_A_SKETCH = 2000;
/** A piece of a sketch that touches fog is withheld whole, so pieces are kept short. */
const LONGEST_PIECE = 0.3;
const SHORTEST_PIECE = 0.04;
const ERASER_REACH = 0.3;

function inBatches<Item>(items: Item[], size: number, sendOne: (batch: Item[]) => unknown) {
  const starts = Array.from({ length: Math.ceil(items.length / size) }, (_, n) => n * size);
  return Promise.all(starts.map((start) => sendOne(items.slice(start, start + size))));
}

export function fogging(start: Spot): Gesture {
  const remembers = !!chart.value.vision && fogRemembers.value;
  if (fogBrush.value && !remembers) return brushing(start, fogBrush.value);
  return boxing(squareAt(chart.value, start), remembers);
}

function boxing(from: Square, remembers: boolean): Gesture {
  const [type, on] = remembers ? ["set_explored", !fogCovers.value] : ["fog", fogCovers.value];
  let to = from;
  return {
    moveTo(spot) {
      to = squareAt(chart.value, spot);
      return { fog: blockBetween(from, to) };
    },
    finish: () => send({ type, map: openMap.value, from, to, on }),
  };
}

function brushing(start: Spot, width: number): Gesture {
  const painted = new Map<string, Square>();
  const reach = (width - 1) / 2;
  let last = start;

  function dab([x, y]: Spot) {
    for (let across = -reach; across <= reach; across++) {
      for (let down = -reach; down <= reach; down++) {
        const square: Square = [Math.floor(x) + across, Math.floor(y) + down];
        const round = Math.hypot(across, down) <= width / 2;
        if (round && isOn(chart.value, square)) painted.set(block(square), square);
      }
    }
  }

  return {
    moveTo(spot) {
      stepsBetween(last, spot, 0.25).forEach(dab);
      last = spot;
      return { fog: [...painted.keys()].join("") };
    },
    finish: () =>
      inBatches([...painted.values()], SQUARES_A_FRAME, (squares) =>
        send({ type: "paint_fog", map: openMap.value, squares, on: fogCovers.value }),
      ),
  };
}

function pointAt([x, y]: Spot): Spot {
  const inside = (value: number, squares: number) =>
    Math.max(0, Math.min(Math.round(UNIT * value), UNIT * squares - 1));
  return [inside(x, chart.value.columns), inside(y, chart.value.rows)];
}

export function drawing(start: Spot, ink: string): Gesture {
  const stroke = [pointAt(start)];
  let last = start;
  return {
    moveTo(spot) {
      if (Math.hypot(spot[0] - last[0], spot[1] - last[1]) >= SHORTEST_PIECE) {
        stroke.push(...stepsBetween(last, spot, LONGEST_PIECE).map(pointAt));
        last = spot;
      }
      return { stroke };
    },
    finish: () =>
      inBatches(stroke, POINTS_A_SKETCH, (points) =>
        send({ type: "add_sketch", map: openMap.value, ink, points }),
      ),
  };
}

export function erasing(start: Spot): Gesture {
  const erased = new Set<string>();
  let last = start;
  return {
    moveTo(spot) {
      const path = stepsBetween(last, spot, ERASER_REACH);
      const rubbed = ([x, y]: Spot) =>
        path.some((at) => Math.hypot(x / UNIT - at[0], y / UNIT - at[1]) <= ERASER_REACH);
      for (const [id, { lines }] of Object.entries(chart.value.sketches)) {
        if (lines.some((line) => line.some(rubbed))) erased.add(id);
      }
      last = spot;
      return { erased };
    },
    finish: () =>
      inBatches([...erased], POINTS_A_SKETCH, (sketches) =>
        send({ type: "erase_sketches", map: openMap.value, sketches }),
      ),
  };
}
