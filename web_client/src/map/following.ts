/** The camera is the viewer's own, and moves by itself only to what they would look for anyway. */

import type { RefObject } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import type { Game } from "../games/game";
import { aiming, selected, squareWanted } from "../session/pointing";
import { isGm, onFrame, view } from "../session/store";
import {
  cursor,
  draftGrid,
  placing,
  preview,
  standpoint,
  type Token,
  tokenOf,
  tokens,
} from "./board";
import type { Camera } from "./camera";
import { middle } from "./geometry";
import { actorOf } from "./moves";
import { openMap } from "./shown";
import { apart, nearest } from "./walls/editor";

export function useFollowing(
  game: Game,
  box: RefObject<HTMLElement | null>,
  camera: () => Camera | undefined,
) {
  const handsFree = () => Object.keys(preview.peek()).length === 0;
  function turnTo(token: Token | undefined) {
    if (!token) return;
    cursor.value = token.at;
    camera()?.reveal(middle(token));
  }

  const subject = actorOf(aiming.value?.option) ?? selected.value;
  const asksForSquare = squareWanted.value || placing.value.length > 0;
  useEffect(() => turnTo(tokenOf(subject)), [subject, asksForSquare]);
  useLayoutEffect(() => {
    if (asksForSquare) box.current?.focus({ preventScroll: true });
  }, [asksForSquare]);

  const targets = aiming.value?.option.targets ?? [];
  useLayoutEffect(() => {
    const tokens = [subject, ...targets].flatMap((id) => tokenOf(id) ?? []);
    if (targets.length) camera()?.takeIn(...tokens.map(middle));
  }, [`${targets}`]);

  const aligning = !!draftGrid.value;
  useEffect(() => {
    if (!aligning) return;
    camera()?.fit();
    // By the next frame the box is back to its usual size.
    return () => void requestAnimationFrame(() => camera()?.fit());
  }, [aligning]);

  // Whoever the viewer plays now: on their Turn, or when something has moved them.
  const up = tokenOf(game.whoIsUp());
  const own = up?.mine ? up : isGm.value ? undefined : standpoint.value;
  useEffect(() => {
    if (own?.mine && handsFree()) turnTo(own);
  }, [own?.id, own === up, `${own?.at}`]);

  // A phone opens close up, where a player would not see whom they are fighting.
  const hero = isGm.value ? undefined : own;
  const rival = hero && (up?.side === "foe" ? up : nearestFoe(hero));
  useEffect(() => {
    if (hero?.mine && rival && handsFree()) camera()?.takeIn(middle(hero), middle(rival));
  }, [`${hero?.at}`, `${rival?.at}`, up?.id]);

  useLayoutEffect(
    () =>
      onFrame("pinged", (ping) => {
        const byGm = view.value.seats[ping.seat]?.role === "gm";
        if (byGm && ping.map === openMap.value && handsFree()) camera()?.reveal(middle(ping));
      }),
    [],
  );
}

function nearestFoe(hero: Token): Token | undefined {
  const foes = tokens.value.filter(({ side }) => side === "foe");
  return nearest(foes, (foe) => apart(middle(hero), middle(foe)), Infinity);
}
