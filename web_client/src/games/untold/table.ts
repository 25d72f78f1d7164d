/** The view as Untold's own type, and the few look-ups that every screen makes in it. */
import type { UntoldOption, UntoldView, Wait } from "../../protocol/untold/views.gen";
import { gameView, isGm } from "../../session/store";

export interface Choice extends UntoldOption {
  command: { type: string; character?: string; card?: string; mend?: string; aspect?: string };
}

export const untold = () => gameView<UntoldView>();
export const nameOf = (character?: string | null) =>
  untold().characters[character ?? ""]?.name ?? "Something";
export const cardName = (card: string) => untold().cards[card]?.name ?? "A card";

export function choices(type: string, character?: string): Choice[] {
  return (untold().options as readonly Choice[]).filter(
    ({ command }) => command.type === type && (!character || command.character === character),
  );
}

/** The prompts of one kind that this seat may answer. */
export function myWaits(kind: Wait["kind"]): Wait[] {
  const { waiting, characters } = untold();
  return waiting.filter((wait) => wait.kind === kind && characters[wait.character]?.mine);
}

/** A GM controls everyone, but is the one to act only where no player is. */
export function fallsToMe(character: string | null | undefined): boolean {
  const found = untold().characters[character ?? ""];
  return !!found?.mine && !(isGm.value && (found.owner || found.lent_to));
}
