import { computed, signal } from "@preact/signals";
import { lens, live } from "../session/store";

const PUBLIC = "the public";

/** Whose eyes a GM looks back through: a seat's id, the public's, or with "" their own. */
const picked = signal("");

/** Under View as there is no choice: history too is what that viewer sees. */
const eyes = computed(() => {
  const borrowed = lens.value?.eyes;
  return borrowed ? ("seat" in borrowed ? borrowed.seat : PUBLIC) : picked.value;
});

/** A replay takes the place of View as, and goes on through the same eyes. */
export function keepEyes(): void {
  picked.value = eyes.peek();
}

export function askedAs(): { seat?: string; public?: boolean } {
  if (live.peek()?.role !== "gm" || !eyes.value) return {};
  return eyes.value === PUBLIC ? { public: true } : { seat: eyes.value };
}

export function EyesPicker({ onChange }: { onChange?: () => void }) {
  const { role, seat, view } = live.value ?? {};
  if (role !== "gm" || !view || lens.value?.eyes) return null;
  return (
    <label class="history-pick">
      <span>Seen by</span>
      <select
        value={eyes.value}
        onChange={(event) => {
          picked.value = event.currentTarget.value;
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
