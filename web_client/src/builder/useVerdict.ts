import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Verdict } from "../protocol/rehearsal.gen";
import type { Command } from "../session/shapes";
import { ask } from "../session/store";

const JUDGE_AFTER_MS = 150;

/** What the server would say to the command, asked again whenever it or `basis` changes. */
export function useVerdict(command: Command, ...basis: unknown[]): Verdict | null {
  const verdict = useSignal<Verdict | null>(null);
  useEffect(() => {
    let current = true;
    const timer = setTimeout(async () => {
      const answer = await ask<Verdict>({ type: "rehearse", command }, { quiet: true });
      if (current) verdict.value = answer;
    }, JUDGE_AFTER_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(command), ...basis]);
  return verdict.value;
}
