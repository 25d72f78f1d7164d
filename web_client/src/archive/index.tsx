import type { Created } from "../protocol/frames.gen";

/** In the GM's table settings. */
export function ExportButton() {
  return null;
}

/** On the host's home page. */
export function ImportForm(_: { hostKey: string; onImported: (created: Created) => void }) {
  return null;
}
