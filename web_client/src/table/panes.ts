import { signal } from "@preact/signals";
import { preference } from "../session/preferences";

export type Pane = "play" | "feed" | "notes" | "tools" | "maps" | "scenes";

/** The tab last chosen. A wide screen always shows play, with the feed beside it by default. */
export const pane = signal<Pane>("play");

/** Beside a map, the characters' cards are out of the way. */
export const castFolded = preference("roster-folded", false);

export function foldCast(): void {
  castFolded.value = !castFolded.value;
}

const phoneWidth = matchMedia("(max-width: 899px)");
export const narrow = signal(phoneWidth.matches);
phoneWidth.addEventListener("change", ({ matches }) => {
  narrow.value = matches;
});

/** Opens a pane, then puts the focus on the first of the selectors that it holds. */
export function focusIn(wanted: Pane, ...selectors: string[]): void {
  if (wanted !== "play" || narrow.value) pane.value = wanted;
  // After the pane is drawn, and before the next key: a timer would let that one go astray.
  queueMicrotask(() => {
    const found = selectors.map((selector) => document.querySelector<HTMLElement>(selector));
    found.find(Boolean)?.focus();
  });
}
