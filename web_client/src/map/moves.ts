/** What it means to put a token down on a square: the option marked for it, or the GM's hand. */
import type { Square } from "../protocol/base.gen";
import type { PlannedRoute } from "../protocol/measuring.gen";
import { draftOf } from "../session/drafting";
import { waiver } from "../session/pointing";
import type { Command, Option } from "../session/shapes";
import { isGm, send, view } from "../session/store";
import { toast } from "../ui";
import { isLive, movesFreely, type Token } from "./board";
import { feetBetween, newestOnly } from "./measuring";
import { openMap } from "./shown";

export const actorOf = (option?: Option) => (option?.command as { character?: string })?.character;

export function dragOption(token: Token): Option | undefined {
  if (!isLive.value || (isGm.value && movesFreely.value)) return undefined;
  return view.value.options.find((option) => option.drag && actorOf(option) === token.id);
}

export interface Move {
  path: readonly Square[];
  /** Such as "15 ft · 1 AP". */
  words: string;
  refused: boolean;
  command: Command | null;
}

const askRoute = newestOnly<PlannedRoute>();

/** Its words are empty if the server did not answer, or a later move has been asked about. */
export async function moveOf(token: Token, to: Square, freely = false): Promise<Move> {
  const option = isGm.value && freely ? undefined : dragOption(token);
  const asked = { character: token.id, to, reach_ft: option?.reach_ft, leaps: option?.leaps };
  const route = option && (await askRoute({ type: "route", ...asked }));
  const feet = option ? route?.feet : await feetBetween({ at: token.at }, { at: to });
  const refusal = option?.refusal ?? route?.refusal;
  const move = (note: string | null | undefined, refused: boolean, command: Command | null) => ({
    path: route?.path ?? [token.at, to],
    words: feet === undefined ? "" : [`${feet} ft`, note].filter(Boolean).join(" · "),
    refused,
    command,
  });

  const button = option && { ...(option.command as Command), to };
  if (button && waiver.value?.character === token.id) {
    return move("waived", false, { ...button, ...waiver.value.fields });
  }
  if (isGm.value && !draftOf(button) && (refusal || !option?.cost)) {
    const place = { type: "place", character: token.id, map: openMap.value, at: to };
    return { ...move(option?.cost && "free, by the GM", false, place), path: [token.at, to] };
  }
  if (!button) return move("no move now", true, null);
  if (!refusal) return move(option.cost, false, button);
  // It is sent all the same, so that the refusal is the server's own.
  return move(refusal.code === "out_of_range" ? "too far" : refusal.message, true, button);
}

export async function make(token: Token, { command }: Move): Promise<boolean> {
  if (!command) toast(`${token.name} has no move now. In a fight, begin their Turn first.`);
  return !!command && (await send(command)).type === "done";
}
