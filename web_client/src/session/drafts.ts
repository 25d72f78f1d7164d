import { type Signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import { access, live } from "./live";
import { keep, recall } from "./preferences";

/**
 * A signal for unsaved work, which outlasts its dialog and a reload. Call `discard` once the work
 * is saved or given up. Until it is changed nothing is kept, so `start` is never an old one.
 */
export function useDraft<Value>(name: string, start: Value): [Signal<Value>, () => void] {
  // A GM's draft may quote secrets, so it does not follow them into a player's seat.
  const whose = `${access.peek()?.table}.${live.peek()?.seat}.${live.peek()?.role}`;
  const [stored] = useState(`draft.${whose}.${name}`);
  const [first] = useState(() => recall(stored, start, "sessionStorage"));
  const draft = useSignal(first);
  const store = (value: Value) => value !== first && keep(stored, value, "sessionStorage");
  // `useSignalEffect` would wait for a frame, and a reload or a closed dialog may come first.
  useLayoutEffect(() => draft.subscribe(store), []);
  return [draft, () => keep(stored, null, "sessionStorage")];
}
