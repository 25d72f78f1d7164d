/** The entry being written. It outlasts the dialog and a reload, until it is saved or given up. */
import { effect, signal } from "@preact/signals";
import { keep, recall } from "../session/preferences";
import { access } from "../session/store";
import type { Entry } from "./shape";

export interface Draft {
  /** The label of its shelf. */
  shelf: string;
  /** Null for a new entry, whose id comes from its name when it is saved. */
  id: string | null;
  entry: Entry;
  /** The entry as it was when the editing began. */
  was?: Entry;
  /** The title of the recipe that it started from. */
  recipe?: string;
  changed: boolean;
}

export const draft = signal<Draft | null>(null);

const storedAs = () => `homebrew-draft.${access.value?.table}`;

effect(() => {
  draft.value = recall(storedAs(), null, "sessionStorage");
});

export function setDraft(next: Draft | null): void {
  draft.value = next;
  keep(storedAs(), next?.changed ? next : null, "sessionStorage");
}
