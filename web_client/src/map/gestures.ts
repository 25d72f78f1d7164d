/** What each tool does between a press and a release. Mouse, touch and keyboard all come here. */
import { signal } from "@preact/signals";
import type { Square } from "../protocol/base.gen";
import { aimArea, aiming, selected } from "../session/pointing";
import { canAct, isGm, send, sendFrame } from "../session/store";
import {
  chart,
  doubtedTarget,
  draftGrid,
  ink,
  type Measured,
  type Preview,
  placing,
  preview,
  type Token,
  tokenOf,
  tool,
} from "./board";
import { drawing, erasing, fogging } from "./brushes";
import { isOn, middle, type Spot, same, squareAt } from "./geometry";
import { feetBetween } from "./measuring";
import { actorOf, type Move, make, moveOf } from "./moves";
import { openMap } from "./shown";
import { building } from "./walls/building";
import { swing } from "./walls/doors";
import type { Wall } from "./walls/editor";

export interface Gesture {
  /** `freely` is the Alt key. */
  moveTo: (spot: Spot, freely: boolean) => Preview;
  /** Without one, the preview stays until the next gesture. */
  finish?: () => Promise<unknown>;
}

/** Null leaves the press to pan the map, or to be a tap. */
export function gestureFrom(spot: Spot, token: Token | undefined): Gesture | null {
  if (draftGrid.value || placing.value.length > 0 || aiming.value) return null;
  switch (tool.value) {
    case "move":
      return token?.mine && canAct.value ? carrying(token, spot) : null;
    case "ruler":
      return measuring(squareAt(chart.value, spot));
    case "fog":
      return fogging(spot);
    case "draw":
      return ink.value ? drawing(spot, ink.value) : erasing(spot);
    case "walls":
      return building(spot);
    case "ping":
      return null;
  }
}

export async function finish(gesture: Gesture): Promise<void> {
  if (!gesture.finish) return;
  const shown = preview.value;
  await gesture.finish();
  if (preview.value === shown) preview.value = {};
}

function carrying(token: Token, start: Spot): Gesture {
  const grip = [Math.floor(start[0]) - token.at[0], Math.floor(start[1]) - token.at[1]] as const;
  const measured = signal<Measured>({});
  const over = (at: Square) => middle({ ...token, at });
  let held = { to: token.at, freely: false, move: null as Promise<Move> | null };

  function weigh(to: Square, freely: boolean) {
    const move = same(to, token.at) ? null : moveOf(tokenOf(token.id) ?? token, to, freely);
    held = { to, freely, move };
    if (!move) measured.value = {};
    move?.then(({ path, words, refused }) => {
      if (!words || !held.move) return;
      const label = { at: [over(to)[0], to[1]] as const, text: words, refused };
      measured.value = { line: path.map(over), label };
    });
  }
  return {
    moveTo([x, y], freely) {
      const to = squareAt(chart.value, [x - grip[0], y - grip[1]], token.size ?? 1);
      if (!same(to, held.to) || freely !== held.freely) weigh(to, freely);
      return { carried: { token, to }, measured, words: held.move?.then(({ words }) => words) };
    },
    finish: async () => held.move && make(token, await held.move),
  };
}

function measuring(start: Square): Gesture {
  const measured = signal<Measured>({});
  let last: { at: Square; words: Promise<string> } | undefined;

  async function measure(at: Square) {
    const feet = await feetBetween({ at: start }, { at });
    if (feet === undefined) return "";
    const label = { at: [at[0] + 0.5, at[1]] as const, text: `${feet} ft` };
    measured.value = { line: [middle({ at: start }), middle({ at })], label };
    return label.text;
  }
  return {
    moveTo(spot) {
      const at = squareAt(chart.value, spot);
      if (!last || !same(at, last.at)) last = { at, words: measure(at) };
      return { measured, words: last.words };
    },
  };
}

export function ping(spot: Spot): void {
  if (!canAct.value || !isOn(chart.value, spot)) return;
  sendFrame({ type: "ping", map: openMap.value, at: squareAt(chart.value, spot) });
}

/** A press that went nowhere. */
export function tap(spot: Spot, token: Token | undefined, door?: Wall): void {
  if (draftGrid.value) return;
  const at = isOn(chart.value, spot) ? squareAt(chart.value, spot) : null;
  if (placing.value.length > 0) {
    if (at) place(placing.value, at);
  } else if (aiming.value) aim(at, token);
  else if (tool.value === "ping") ping(spot);
  else if (door) swing(door);
  else selected.value = token && token.id !== selected.value ? token.id : null;
}

function place(characters: readonly string[], at: Square): void {
  const map = openMap.value;
  placing.value = [];
  if (characters.length === 1) send({ type: "place", character: characters[0], map, at });
  else send({ type: "place_group", characters, map, at });
}

function aim(at: Square | null, token: Token | undefined): void {
  if (!aiming.value) return;
  const { option, pick } = aiming.value;
  if (option.area) {
    if (at && !aimArea({ to: at })) pick({ to: at });
  } else if (token && option.targets?.includes(token.id)) pick({ target: token.id });
  else if (at && option.reach_ft != null) pick({ to: at });
  else if (token && option.targets && token.id !== actorOf(option)) {
    // The server tells a player why not. A GM is offered the waiver.
    if (isGm.value) doubtedTarget.value = token.id;
    else pick({ target: token.id });
  }
}
