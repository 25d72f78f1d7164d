import type { Ghosts } from "../../game";
import { table } from "../table";

/** What the plans would do on the map, in the order that they are priced in. */
export function ghosts(): Ghosts {
  const plans = Object.entries(table.value.plans ?? {}).sort(([, a], [, b]) => a.place - b.place);
  const steps = plans.flatMap(([by, { steps }]) => steps.map((step) => ({ ...step, by })));
  return {
    moves: steps.flatMap(({ by, moves = [] }) => moves.map((move) => ({ ...move, by }))),
    aims: steps.flatMap(({ by, at, aim, refusal }) =>
      at && aim ? [{ by, from: at, to: aim, refused: !!refusal }] : [],
    ),
    notes: Object.fromEntries(plans.map(([by, { place, ap }]) => [by, `#${place} · ${ap} AP`])),
  };
}
