/** The open map's walls, and what the GM's wall tool is set to. */
import { computed, signal } from "@preact/signals";
import type { WallKind, WallView } from "../../protocol/walls.gen";
import { chart } from "../board";
import type { Spot } from "../geometry";

export interface Wall extends WallView {
  id: string;
}

export type Mode = WallKind | "room" | "light" | "change" | "erase";

export const KIND_NAMES: Record<WallKind, string> = {
  wall: "Wall",
  door: "Door",
  secret_door: "Secret door",
  window: "Window",
};

const byId = computed(() => chart.value.walls);
export const walls = computed(() =>
  Object.entries(byId.value ?? {}).map(([id, wall]): Wall => ({ ...wall, id })),
);
export const doors = computed(() => walls.value.filter(({ open }) => open != null));
export const lights = computed(() =>
  Object.entries(chart.value.lights ?? {}).map(([id, light]) => ({ ...light, id })),
);

export const mode = signal<Mode>("wall");
export const snaps = signal(true);
export const lightFeet = signal(20);
/** Where a chain of taps has got to. */
export const anchor = signal<Spot | null>(null);
/** Where the mouse is, between presses. */
export const hover = signal<Spot | null>(null);
/** The wall or light that is being changed. */
export const picked = signal<string | null>(null);

export function putDown(): void {
  anchor.value = null;
  picked.value = null;
}

export const apart = (a: Spot, b: Spot) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The spot this share of the way along a wall. */
export const along = ({ from, to }: WallView, share: number): Spot => [
  from[0] + share * (to[0] - from[0]),
  from[1] + share * (to[1] - from[1]),
];

/** How far along a wall it comes nearest to a spot, from 0 to 1. */
export function shareNearest({ from, to }: WallView, [x, y]: Spot): number {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const share = ((x - from[0]) * across + (y - from[1]) * down) / (across ** 2 + down ** 2);
  return Math.max(0, Math.min(share, 1));
}

export const offWall = (wall: WallView, spot: Spot) =>
  apart(along(wall, shareNearest(wall, spot)), spot);

/** The item that is least far, if any is within reach. */
export function nearest<Item>(items: readonly Item[], far: (item: Item) => number, reach: number) {
  let [best, least] = [undefined as Item | undefined, reach];
  for (const item of items) if (far(item) < least) [best, least] = [item, far(item)];
  return best;
}
