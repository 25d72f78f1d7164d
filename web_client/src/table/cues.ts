/** Calls someone who is not looking: by the tab's title, a chime, and the screen reader. */
import { computed, effect } from "@preact/signals";
import type { Game } from "../games/game";
import { soundOn } from "../session/preferences";
import { lens, news, online, role, view } from "../session/store";
import { announce } from "../ui";

const NOTES_HZ = [659, 988];
const NOTE_GAP_S = 0.14;
const RING_S = 0.7;

export function giveCues(game: Game): () => void {
  const waiting = computed(() =>
    lens.value || role.value === "spectator" ? null : game.waitsOnMe(),
  );
  const stops = [
    news.listen((item) => announce(item.text)),
    effect(() => {
      const lead = online.value ? waiting.value && `● ${waiting.value}` : "Offline";
      document.title = [lead, view.value.name, "Untold Table"].filter(Boolean).join(" · ");
    }),
    effect(() => {
      if (!waiting.value) return;
      announce(waiting.value);
      if (soundOn.peek()) chime();
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

let speakers: AudioContext | undefined;

export function chime(): void {
  // Before the first click a browser would hold the sound back, and play it late.
  if (navigator.userActivation?.hasBeenActive === false) return;
  speakers ??= new AudioContext();
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const atS = speakers.currentTime + index * NOTE_GAP_S;
    const tone = new OscillatorNode(speakers, { frequency });
    const fade = new GainNode(speakers);
    fade.gain.setValueAtTime(0.15, atS).exponentialRampToValueAtTime(0.001, atS + RING_S);
    tone.connect(fade).connect(speakers.destination);
    tone.start(atS);
    tone.stop(atS + RING_S);
  }
}
