/** What it means to put a token down on a square: the game's own move, or the GM's free one. */
import type { Square } from "../protocol/base.gen";
import type { Command, Option } from "../session/shapes";
import { isGm, send, view } from "../session/store";
import { toast } from "../ui";
import { isLive, movesFreely, type Token } from "./board";
import { apartFt } from "./geometry";
import { openMap } from "./shown";

export const actorOf = (option?: Option) => (option?.command as { character?: string })?.character;

/** A game lists a character's plain move before any card or feat that also asks for a square. */
export function plainMove(token: Token): Option | undefined {
  if (!isLive.value || (isGm.value && movesFreely.value)) return undefined;
  return view.value.options.find(
    (option) => option.reach_ft != null && !option.targets && actorOf(option) === token.id,
  );
}

export interface Move {
  /** Such as "15 ft · 1 AP". */
  words: string;
  refused: boolean;
  make: () => Promise<boolean>;
}

export function moveOf(token: Token, to: Square, freely = false): Move {
  const option = isGm.value && freely ? undefined : plainMove(token);
  const feet = apartFt({ at: token.at }, { at: to });
  const lawful = !!option && !option.refusal && feet <= (option.reach_ft ?? 0);
  const move = (note: string | null | undefined, refused: boolean, command: Command | null) => ({
    words: note ? `${feet} ft · ${note}` : `${feet} ft`,
    refused,
    async make() {
      if (!command) toast(`${token.name} has no move now. In a fight, begin their Turn first.`);
      return !!command && (await send(command)).type === "done";
    },
  });

  if (isGm.value && !(lawful && option.cost)) {
    const place = { type: "place", character: token.id, map: openMap.value, at: to };
    return move(option?.cost && "free, by the GM", false, place);
  }
  if (!option) return move("no move now", true, null);
  // A move that looks unlawful is sent all the same, so that the server names the rule.
  const command = { ...(option.command as Command), to };
  if (lawful) return move(option.cost, false, command);
  return move(option.refusal?.message ?? "too far", true, command);
}
