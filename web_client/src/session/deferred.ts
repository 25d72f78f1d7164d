/** With a large cast, a GM's view leaves out the options that nobody is looking at. */
import { useLayoutEffect } from "preact/hooks";
import type { Options } from "../protocol/queries.gen";
import type { Option } from "./shapes";
import { ask, fetchedOptions, live } from "./store";

/** Keeps well inside the server's allowance of questions. */
const BETWEEN_ASKS_MS = 100;

const isFor = (character: string) => (option: Option) =>
  (option.command as { character?: string }).character === character;
let nextAskAtMs = 0;

/** Keeps this character's options in the view, for as long as the caller is drawn. */
export function useOptionsOf(character: string | null | undefined): void {
  const sent = live.value?.view;
  const missing = sent?.options_deferred && character && !sent.options.some(isFor(character));

  useLayoutEffect(() => {
    if (!missing) return;
    let wanted = true;
    const timer = setTimeout(async () => {
      nextAskAtMs = performance.now() + BETWEEN_ASKS_MS;
      const answer = await ask<Options>({ type: "options", character }, { quiet: true });
      if (wanted && answer) fetchedOptions.value = answer.options as Option[];
    }, nextAskAtMs - performance.now());
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [missing, character, sent]);

  useLayoutEffect(
    () => () => {
      fetchedOptions.value = [];
    },
    [missing, character],
  );
}
