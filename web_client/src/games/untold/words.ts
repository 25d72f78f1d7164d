/** A card's fields in plain words. The homebrew preview gives it cards that are half filled in. */
import type { Aspect, Bonus, Card, Effect } from "../../protocol/untold/pack.gen";
import type { Cards } from "./table";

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
const TARGETS = { anyone: "", ally: "On an ally.", every_foe: "On every foe in range." };

export const capital = (word = "") => word.charAt(0).toUpperCase() + word.slice(1);
export const signed = (value: number) => (value < 0 ? `−${-value}` : `+${value}`);

export function typeOf({ kind = "power", power, talent }: Card): string {
  if (talent) return capital(talent.kind);
  return capital(kind === "power" && power ? power : kind);
}

/** The centre bar: action, duration and range. */
export function barOf(card: Card): string[] {
  const { action, turns, rounds, duration = "instant", range = "self" } = card;
  const lasts = { rounds: `${rounds ?? 1} Rounds`, until_overcome: "Until Overcome" };
  const how = duration === "rounds" || duration === "until_overcome" ? lasts[duration] : duration;
  if (!action) return [duration === "until_overcome" ? how : "Constant"];
  const takes = action === "extended" ? `Extended ${turns ?? 1}` : capital(action);
  return [takes, capital(how), RANGES[range]];
}

export function ruleOf(card: Card, cards: Cards): string {
  const { roll, talent, overcome, speed_ft } = card;
  const pool = `${capital(card.boost ?? "")} Boost`;
  return [
    card.power_name && `${card.power_name}.`,
    TARGETS[card.target ?? "anyone"],
    roll &&
      `${roll.kind === "contest" ? "Contest" : "To Hit"}: ${capital(roll.attack)} ATK against ${capital(roll.defence)} DEF.`,
    ...(card.effects ?? []).map((effect) => effectOf(effect, pool, cards)),
    bonusesOf(card),
    speed_ft != null && `Moves ${speed_ft} ft.`,
    talent?.bonus &&
      `${signed(talent.bonus)} on Checks and Contests${talent.applies ? ` to ${talent.applies}` : ""}.`,
    overcome && `Overcome with ${capital(overcome.aspect)} DEF against ${overcome.target ?? "?"}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function bonusesOf({ bonuses }: Card): string {
  const given = Object.entries(BONUSES).flatMap(([bonus, name]) => {
    const amount = bonuses?.[bonus as Bonus];
    return amount ? `${name}\u00a0${signed(amount)}` : [];
  });
  return given.length ? `${given.join(", ")}.` : "";
}

function effectOf(effect: Effect, pool: string, cards: Cards): string {
  const more =
    "per_boost" in effect && effect.per_boost ? `, +${effect.per_boost} per ${pool}` : "";
  const mag = ("mag" in effect && effect.mag) || 0;
  switch (effect.type) {
    case "damage":
      return `MAG ${mag}${more}.${effect.piercing ? " Only half VIT counts." : ""}`;
    case "grant":
      return `${BONUSES[effect.bonus] ?? "A bonus"} ${signed(effect.amount ?? 0)}${more}.`;
    case "bestow": {
      const given = cards[effect.card];
      const first = effect.overcome_at_once ? ", which can be Overcome at once" : "";
      return given ? `${capital(given.kind)}: ${given.name}${first}.` : "";
    }
    case "drain":
      return `Drains ${mag} ${BONUSES[effect.bonus] ?? ""}${more}. A point returns every ${effect.return_minutes ?? 60} minutes.`;
    case "heal":
      return `MAG ${mag}: heals UP or mends a drain, once a day.`;
    case "stall":
      return "The target loses its next Standard Action.";
    case "teleport":
      return `Appear on any square within ${effect.feet ?? 0} ft.`;
  }
}
