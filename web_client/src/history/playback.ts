/** Where the replay stands. However fast the scrubber moves, one question is in flight. */
import { batch, effect, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Replay, Replayed } from "../protocol/history.gen";
import { preference } from "../session/preferences";
import type { TableView } from "../session/shapes";
import { ask, lens } from "../session/store";
import { askedAs } from "./eyes";

export type Place = Pick<Replay, "at" | "step" | "by_ms">;

/** Keeps well inside the server's allowance of questions. */
const BETWEEN_SEEKS_MS = 70;
const STEP_MS = 1600;

export const replayed = signal<Replayed | null>(null);
/** The step on its way, so that the scrubber stays under the hand. */
export const heading = signal<number | null>(null);
export const playing = signal(false);
export const speed = preference("replay-speed", 1);

let bar: ComponentChildren = null;
let wanted: Place | null = null;
let seeking: Promise<void> | null = null;

/** Starts a replay under `controls`. Resolves once it is shown, or has been refused. */
export function begin(place: Place, controls: ComponentChildren): Promise<void> {
  bar ??= controls;
  playing.value = false;
  return seek(place);
}

export function seek(place: Place): Promise<void> {
  wanted = place;
  heading.value = place.step ?? null;
  seeking ??= fetchWanted().finally(() => {
    seeking = heading.value = null;
  });
  return seeking;
}

export function stepBy(steps: number): void {
  const now = replayed.peek();
  if (now) goTo(Math.min(Math.max((heading.peek() ?? now.step) + steps, 1), now.steps));
}

export function goTo(step: number): void {
  playing.value = false;
  seek({ step });
}

export function playOrPause(): void {
  const now = replayed.peek();
  if (!playing.peek() && now && now.step === now.steps) seek({ step: 1 });
  playing.value = !playing.peek();
}

export function returnToLive(): void {
  lens.value = null;
}

async function fetchWanted(): Promise<void> {
  while (wanted) {
    const [place, under] = [wanted, bar];
    wanted = null;
    const found = await ask<Replayed>({ type: "replay", ...place, ...askedAs() });
    if (!found) playing.value = false;
    else if (bar === under) show(found);
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_SEEKS_MS));
  }
}

function show(found: Replayed): void {
  const { view, feed, role, seat } = found;
  batch(() => {
    replayed.value = found;
    if (found.step === found.evening_ends) playing.value = false;
    lens.value = { view: view as TableView, feed, role, seat, bar };
  });
}

// Whatever takes the lens away ends the replay, and an answer still on its way is dropped.
effect(() => {
  if (lens.value?.bar === bar || !replayed.peek()) return;
  bar = wanted = replayed.value = null;
  playing.value = false;
});

effect(() => {
  const now = replayed.value;
  if (!playing.value || !now || heading.value) return;
  const timer = setTimeout(() => {
    if (now.step < now.steps) seek({ step: now.step + 1 });
    else playing.value = false;
  }, STEP_MS / speed.value);
  return () => clearTimeout(timer);
});
