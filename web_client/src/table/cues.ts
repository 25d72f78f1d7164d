/** Calls someone who is not looking: by the tab's title, a chime, a notification or a screen reader. */
import { computed, effect } from "@preact/signals";
import type { Game } from "../games/game";
import { knocks } from "../session/live";
import { notifyIfAway } from "../session/notifications";
import { soundOn } from "../session/preferences";
import { lens, news, online, role, view } from "../session/store";
import { announce } from "../ui";

const NOTES_HZ = [659, 988];
const NOTE_GAP_S = 0.14;
const RING_S = 0.7;

export function giveCues(game: Game): () => void {
  const waiting = computed(() =>
    lens.value || role.value === "spectator"
      ? null
      : knocks.value.length
        ? "Someone is knocking"
        : game.waitsOnMe(),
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
      return notifyIfAway(waiting.value, view.peek().name);
    }),
    keepSpeakersAwake(),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

let speakers: AudioContext | undefined;

/** Safari lets sound start only during a click, and stops it again when the page has slept. */
function keepSpeakersAwake(): () => void {
  const wake = () => {
    if (!soundOn.peek()) return;
    speakers ??= new AudioContext();
    if (speakers.state !== "running") speakers.resume();
  };
  addEventListener("click", wake, true);
  return () => removeEventListener("click", wake, true);
}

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
