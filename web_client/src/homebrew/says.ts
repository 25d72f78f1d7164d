import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { EntryForecast, Verdict } from "../protocol/rehearsal.gen";
import { ask } from "../session/store";
import type { Entry } from "./shape";

const PAUSE_MS = 150;
const ID = "entry-being-written";

/** The server's sentence for what an entry would do. There is none while it cannot be read. */
export function useSays(kind: string, entry: Entry): string | undefined {
  const says = useSignal<string | undefined>(undefined);
  const written = JSON.stringify({ ...entry, name: "Unnamed", text: "" });
  useEffect(() => {
    let wanted = true;
    const pause = setTimeout(async () => {
      const command = { type: "save_content", content: { [kind]: { [ID]: JSON.parse(written) } } };
      const verdict = await ask<Verdict>({ type: "rehearse", command }, { quiet: true });
      const forecast = verdict?.forecast as EntryForecast | undefined;
      if (wanted) says.value = forecast?.says[`${kind}/${ID}`];
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(pause);
    };
  }, [kind, written]);
  return says.value;
}
