/** Asking what the tactician would do, and seeing it through the players' answers. */
import { signal, useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Game } from "../games/game";
import type { AutoTurn, ProposedTurn, ProposedTurns, ProposeTurns } from "../protocol/tactics.gen";
import { ask, live, news, send } from "../session/store";

/** Keeps well inside the server's allowance of questions. */
const BETWEEN_ASKS_MS = 150;
let nextAskAtMs = 0;

export type Wishes = Omit<ProposeTurns, "type">;

export const nameOf = (id: string) => live.value?.view.characters[id]?.name ?? "Someone";

export function inWords({ steps }: ProposedTurn): string {
  const runs: { says: string; times: number }[] = [];
  for (const { says } of steps) {
    const last = runs.at(-1);
    if (last && last.says === says) last.times += 1;
    else if (says) runs.push({ says, times: 1 });
  }
  const words = runs.map(({ says, times }) => (times > 1 ? `${says} ×${times}` : says));
  return words.join(" · ") || "Ends its turn";
}

/** The latest proposal for these wishes. It is `current` unless they or the table have changed. */
export function useProposal(wishes: Wishes | null) {
  const view = live.value?.view;
  const asked = JSON.stringify(wishes);
  const got = useSignal<{ proposal: ProposedTurns | null; asked: string; view: unknown } | null>(
    null,
  );
  useLayoutEffect(() => {
    if (!wishes) {
      got.value = null;
      return;
    }
    let wanted = true;
    const timer = setTimeout(async () => {
      nextAskAtMs = performance.now() + BETWEEN_ASKS_MS;
      const query = { type: "propose_turns", ...wishes };
      const proposal = await ask<ProposedTurns>(query, { quiet: true });
      if (wanted) got.value = { proposal, asked, view };
    }, nextAskAtMs - performance.now());
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [asked, view]);
  const current = got.value?.asked === asked && got.value.view === view;
  return { proposal: got.value?.proposal ?? null, current };
}

/** What the GM has played, for as long as some of it waits on a player's answer. */
export const underWay = signal<AutoTurn | null>(null);

news.listen(({ kind, mark }) => {
  if (kind === "undo" || mark) underWay.value = null;
});

/** Gives whether the table took it. */
export async function play({ command, answers }: ProposedTurns): Promise<boolean> {
  if (!command) return false;
  let overtaken = !!answers;
  const stopListening = news.listen(({ kind, mark }) => {
    overtaken ||= kind === "undo" || !!mark;
  });
  const done = (await send(command)).type === "done";
  stopListening();
  underWay.value = done && !overtaken ? command : null;
  return done;
}

/** Those of `underWay` who have yet to act, unless the turn has gone to someone else. */
export function stillToPlay(game: Game): string[] {
  const cast = live.value?.view.characters ?? {};
  const left = (underWay.value?.characters ?? []).filter((id) => {
    const marks = cast[id] && game.tokenMarks?.(id);
    return marks && !marks.acted && !marks.down;
  });
  const up = game.whoIsUp();
  return up && !left.includes(up) ? [] : left;
}
