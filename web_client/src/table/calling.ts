/** Keeps a prompt or this seat's Turn in the viewport, whatever tab, dialog or replay is open. */
import { effect, signal } from "@preact/signals";
import type { Game } from "../games/game";
import { asLive, lens, live, online } from "../session/store";
import { closeDialogs } from "../ui";
import { call } from "../ui/Call";
import { topLayer } from "../ui/layers";
import { shieldLastTap } from "../ui/shield";
import { pane } from "./panes";

/** This much of the top of the actions shows what they are about. */
const HEAD_PX = 80;
const EVERY_FEW_PIXELS = Array.from({ length: 51 }, (_, step) => step / 50);

const dockInSight = signal(true);

export function watchDock(dock: HTMLElement | null): () => void {
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { boundingClientRect: whole, intersectionRect: seen, isIntersecting } of entries) {
        const head = Math.min(HEAD_PX, whole.height - 1);
        dockInSight.value = isIntersecting && seen.top <= whole.top + 1 && seen.height >= head;
      }
    },
    { threshold: EVERY_FEW_PIXELS },
  );
  if (dock) watcher.observe(dock);
  return () => watcher.disconnect();
}

const dock = () => document.querySelector<HTMLElement>(".dock");

function show(): void {
  shieldLastTap();
  closeDialogs();
  lens.value = null;
  if (!dock()?.checkVisibility()) pane.value = "play";
  requestAnimationFrame(() => {
    dock()?.scrollIntoView({ block: "start" });
    dock()?.focus({ preventScroll: true });
  });
}

export function callWhenOutOfSight(game: Game): () => void {
  const waiting = signal<string | null>(null);
  const stops = [
    effect(() => {
      const seated = online.value && live.value?.role !== "spectator";
      waiting.value = seated ? (lens.peek() ? asLive(game.waitsOnMe) : game.waitsOnMe()) : null;
    }),
    waiting.subscribe((words) => words && dock()?.scrollTo(0, 0)),
    effect(() => {
      const covered = !dockInSight.value || !!topLayer.value || !!lens.value;
      call.value = waiting.value && covered ? { words: waiting.value, show } : null;
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
