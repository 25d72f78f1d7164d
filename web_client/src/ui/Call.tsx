import { signal } from "@preact/signals";
import { BellRing } from "lucide-preact";
import { topLayer } from "./layers";

/** What play waits on this seat for, while that is out of sight, and how to bring it into sight. */
export const call = signal<{ words: string; show: () => void } | null>(null);

export function Call({ layer }: { layer?: string }) {
  if (!call.value || topLayer.value !== layer) return null;
  return (
    <button type="button" class="call" onClick={call.value.show}>
      <BellRing aria-hidden />
      <strong class="grow">{call.value.words}</strong> Go there
    </button>
  );
}
