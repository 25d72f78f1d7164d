import { signal } from "@preact/signals";
import { topLayer } from "./layers";

const KEPT = 6;
const spoken = signal<readonly { key: number; text: string; layer?: string }[]>([]);
let spokenSoFar = 0;

/** Tells a screen reader. New feed items and "play waits on you" are announced already. */
export function announce(text: string): void {
  const line = { key: spokenSoFar++, text, layer: topLayer.peek() };
  spoken.value = [...spoken.peek(), line].slice(-KEPT);
}

export function Announcements({ layer }: { layer?: string }) {
  const lines = spoken.value.filter((line) => line.layer === layer);
  return (
    <div class="sr-only announcements" aria-live="polite">
      {lines.map(({ key, text }) => (
        <p key={key}>{text}</p>
      ))}
    </div>
  );
}
