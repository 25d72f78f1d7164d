/** Squares, for drawing. Distances are the server's to give. */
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
  id?: string;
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

export const covers = ({ at, size }: Footprint, square: Square) =>
  square.every((n, axis) => n >= (at[axis] ?? 0) && n < (at[axis] ?? 0) + (size ?? 1));

const COMPASS = "east southeast south southwest west northwest north northeast".split(" ");

/** Such as "northeast". */
export function heading(from: Footprint, to: Footprint): string {
  const [[x, y], [toX, toY]] = [middle(from), middle(to)];
  return COMPASS.at(Math.round((4 * Math.atan2(toY - y, toX - x)) / Math.PI)) ?? "";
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

/** Of squares that are given a row to a number, as fog is. */
export function holds(rows: readonly string[], [column, row]: Square): boolean {
  return ((BigInt(`0x${rows[row] ?? 0}`) >> BigInt(column)) & 1n) === 1n;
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

/** An SVG path along the sides that have one of these squares on just one hand. */
export function edgePath(rows: readonly string[]): string {
  const bits = [0n, ...rows.map((hex) => BigInt(`0x${hex}`)), 0n];
  const ones = (row: bigint) => [...[...row.toString(2)].reverse().join("").matchAll(/1/g)];
  const sides = bits
    .slice(1)
    .flatMap((row, n) => [
      ...ones(row ^ (bits[n] ?? 0n)).map(({ index }) => `M${UNIT * index} ${UNIT * n}h${UNIT}`),
      ...ones(row ^ (row << 1n)).map(({ index }) => `M${UNIT * index} ${UNIT * n}v${UNIT}`),
    ]);
  return sides.join("");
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
