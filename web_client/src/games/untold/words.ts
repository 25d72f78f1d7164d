/** A card's type and centre bar. The homebrew preview gives it cards that are half filled in. */
import type { Aspect, Bonus, Card } from "../../protocol/untold/pack.gen";

export const ASPECTS: readonly Aspect[] = ["body", "mind", "soul"];
export const BONUSES: Record<Bonus, string> = {
  body_atk: "Body ATK",
  body_def: "Body DEF",
  body_boost: "Body Boost",
  mind_atk: "Mind ATK",
  mind_def: "Mind DEF",
  mind_boost: "Mind Boost",
  soul_atk: "Soul ATK",
  soul_def: "Soul DEF",
  soul_boost: "Soul Boost",
  vit: "VIT",
  initiative: "Initiative",
};
const RANGES = {
  self: "Self",
  touch: "Touch",
  near: "30\u00a0ft",
  far: "120\u00a0ft",
  sight: "Sight",
};

export const capital = (word = "") => word.charAt(0).toUpperCase() + word.slice(1);
export const signed = (value: number) => (value < 0 ? `−${-value}` : `+${value}`);

export function typeOf({ kind = "power", power, talent }: Card): string {
  if (talent) return capital(talent.kind);
  return capital(kind === "power" && power ? power : kind);
}

/** The centre bar: action, duration and range. */
export function barOf(card: Card): string[] {
  const { action, area, turns, rounds, duration = "instant", range = "self" } = card;
  const lasts = { rounds: `${rounds ?? 1} Rounds`, until_overcome: "Until Overcome" };
  const how = duration === "rounds" || duration === "until_overcome" ? lasts[duration] : duration;
  if (!action) return [duration === "until_overcome" ? how : "Constant"];
  const takes = action === "extended" ? `Extended ${turns ?? 1}` : capital(action);
  // A cone or a line starts at its user, so its length is all the reach that it has.
  const reach = area && area.shape !== "burst" ? `${area.feet}\u00a0ft` : RANGES[range];
  return [takes, capital(how), reach];
}
