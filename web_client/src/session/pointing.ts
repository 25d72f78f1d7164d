/** What the viewer is pointing at, shared by the cards, the actions and the map. */

import { computed, signal } from "@preact/signals";
import type { Square } from "../protocol/base.gen";
import type { Odds } from "../protocol/odds.gen";
import type { AreaForecast } from "../protocol/rehearsal.gen";
import type { Option } from "./shapes";

export interface Aimed {
  target?: string;
  to?: Square;
  targets?: readonly string[];
}

export interface Aiming {
  option: Option;
  odds?: Odds | null;
  /** The command is sent once it has all that it needs. */
  pick: (aimed: Aimed) => void;
  cancel: () => void;
}

/** The option that waits for a target or a square. A click inside `[data-aims]` leaves it open. */
export const aiming = signal<Aiming | null>(null);

/** The character whose card or token was last chosen. It may have left the view since. */
export const selected = signal<string | null>(null);
export const targetWanted = computed(() => !!aiming.value?.option.targets);
export const squareWanted = computed(
  () => aiming.value?.option.reach_ft != null || !!aiming.value?.option.area,
);

/** Where the option's area is being pointed, and what the server says it would cover. */
export const areaAim = signal<Aimed | null>(null);
export const areaShown = signal<(AreaForecast & { refused: boolean }) | null>(null);

/** Points an area, and says whether that moved it. A second tap on the spot uses it. */
export function aimArea(aim: Aimed): boolean {
  if (!aiming.peek()?.option.area) return false;
  const moved = JSON.stringify(aim) !== JSON.stringify(areaAim.peek());
  if (moved) areaAim.value = aim;
  return moved;
}

/** While the GM waives a character's limits: the fields that each of its moves is sent with. */
export const waiver = signal<{ character: string; fields: object } | null>(null);

export interface Played extends Aimed {
  action?: string;
  choice?: string;
  card?: string;
  mend?: string;
}

/** The action or card that this page last played, for "the same again". */
export const lastPlayed = signal<Played | null>(null);
