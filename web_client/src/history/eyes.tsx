import { signal } from "@preact/signals";
import { live } from "../session/store";

const PUBLIC = "the public";

/** Whose eyes a GM looks back through: a seat's id, the public's, or with "" their own. */
export const eyes = signal("");

export function askedAs(): { seat?: string; public?: boolean } {
  if (live.peek()?.role !== "gm" || !eyes.peek()) return {};
  return eyes.peek() === PUBLIC ? { public: true } : { seat: eyes.peek() };
}

export function EyesPicker({ onChange }: { onChange?: () => void }) {
  const { role, seat, view } = live.value ?? {};
  if (role !== "gm" || !view) return null;
  return (
    <label class="history-pick">
      <span>Seen by</span>
      <select
        value={eyes.value}
        onChange={(event) => {
          eyes.value = event.currentTarget.value;
          onChange?.();
        }}
      >
        <option value="">You</option>
        {Object.entries(view.seats)
          .filter(([id]) => id !== seat)
          .map(([id, { name }]) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        <option value={PUBLIC}>Spectators</option>
      </select>
    </label>
  );
}
