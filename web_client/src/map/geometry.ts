/** Squares and distances, for drawing. The server measures again before it accepts a move. */
import type { Square } from "../protocol/base.gen";
import type { MapView } from "../protocol/maps.gen";

export const SQUARE_FT = 5;
/** Drawings and sketches are measured in hundredths of a square. */
export const UNIT = 100;

/** Any place on the map, in squares and parts of one. */
export type Spot = readonly [number, number];

export interface Footprint {
  at: Square;
  size?: number | null;
}

const clamp = (value: number, most: number) => Math.max(0, Math.min(value, most));

/** The square under a spot, or the nearest where a token of this size fits. */
export function squareAt({ columns, rows }: MapView, [x, y]: Spot, size = 1): Square {
  return [clamp(Math.floor(x), columns - size), clamp(Math.floor(y), rows - size)];
}

export const isOn = ({ columns, rows }: MapView, [x, y]: Spot) =>
  x >= 0 && y >= 0 && x < columns && y < rows;

export const same = (a: Spot, b: Spot) => a[0] === b[0] && a[1] === b[1];

export function middle({ at, size }: Footprint): Spot {
  return [at[0] + (size ?? 1) / 2, at[1] + (size ?? 1) / 2];
}

/** The steps across and down between the nearest squares of two tokens. */
function gap(a: Footprint, b: Footprint): Spot {
  const along = (axis: 0 | 1) =>
    Math.max(b.at[axis] - a.at[axis] - (a.size ?? 1) + 1, 0) +
    Math.min(b.at[axis] + (b.size ?? 1) - 1 - a.at[axis], 0);
  return [along(0), along(1)];
}

/** A diagonal counts as one square. */
export const apartFt = (a: Footprint, b: Footprint) =>
  SQUARE_FT * Math.max(...gap(a, b).map(Math.abs));

const COMPASS = "east southeast south southwest west northwest north northeast".split(" ");

/** Such as "15 ft northeast". */
export function bearing(from: Footprint, to: Footprint): string {
  const [across, down] = gap(from, to);
  if (across === 0 && down === 0) return "same square";
  return `${apartFt(from, to)} ft ${COMPASS.at(Math.round((4 * Math.atan2(down, across)) / Math.PI))}`;
}

function columnName(column: number): string {
  const letter = String.fromCharCode(65 + (column % 26));
  return column < 26 ? letter : columnName(Math.floor(column / 26) - 1) + letter;
}

/** As in a spreadsheet: the top left square is A1. */
export const squareName = ([column, row]: Square) => `${columnName(column)}${row + 1}`;

export function squareNamed(name: string): Square | null {
  const [, letters, digits] = name.toUpperCase().match(/^\s*([A-Z]{1,2})\s*(\d{1,3})\s*$/) ?? [];
  if (!letters) return null;
  const column = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
  return [column - 1, Number(digits) - 1];
}

export function isFogged({ fog }: MapView, [column, row]: Square): boolean {
  return ((BigInt(`0x${fog[row] ?? 0}`) >> BigInt(column)) & 1n) === 1n;
}

/** An SVG path round a block of squares. */
export function block([column, row]: Spot, columns = 1, rows = columns): string {
  return `M${UNIT * column} ${UNIT * row}h${UNIT * columns}v${UNIT * rows}h${-UNIT * columns}z`;
}

export function blockBetween(a: Spot, b: Spot): string {
  const corner: Spot = [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
  return block(corner, Math.abs(a[0] - b[0]) + 1, Math.abs(a[1] - b[1]) + 1);
}

export function fogPath(fog: readonly string[]): string {
  const runs = fog.flatMap((hex, row) => {
    const bits = [...BigInt(`0x${hex}`).toString(2)].reverse().join("");
    return [...bits.matchAll(/1+/g)].map((run) => block([run.index, row], run[0].length, 1));
  });
  return runs.join("");
}

/** A lone point is drawn as a dot. */
export const linePath = (points: readonly Spot[]) => `M${points[0]}L${points.join(" ")}`;

/** Spots from just past `from` up to `to`, at most `step` apart. */
export function stepsBetween(from: Spot, to: Spot, step: number): Spot[] {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const count = Math.max(1, Math.ceil(Math.hypot(across, down) / step));
  return Array.from({ length: count }, (_, n) => [
    from[0] + (across * (n + 1)) / count,
    from[1] + (down * (n + 1)) / count,
  ]);
}
