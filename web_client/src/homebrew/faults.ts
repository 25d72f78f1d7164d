/** A refused pack's message has one fault a line, each "place: cause". */
import { inWords } from "./shape";

export interface Fault {
  /** The path inside the entry being edited, or null for a fault elsewhere. */
  place: string | null;
  cause: string;
  /** The place and the cause, in words. */
  summary: string;
}

export function readFaults(message: string, kind: string, id: string): Fault[] {
  return message.split("\n").map((line) => {
    const [, faultKind, faultId, rest = "", cause] =
      /^(\w+)\.([^.:[]+)\.?(.*?): (.*)$/.exec(line) ?? [];
    if (!faultId || !cause) return { place: null, cause: line, summary: line };
    const shortened = faultId.endsWith("…") && id.startsWith(faultId.slice(0, -1));
    const ours = faultKind === kind && (faultId === id || shortened);
    const steps = [...(ours ? [] : [faultId]), ...rest.split(".").filter(Boolean)].map(stepInWords);
    const summary = steps.length ? `${steps.join(" › ")}: ${cause}` : cause;
    return { place: ours ? rest : null, cause, summary };
  });
}

const stepInWords = (step: string) =>
  inWords(step).replace(/\[(\d+)\]/g, (_, index) => ` ${Number(index) + 1}`);

export const within = (place: string, key: string) => (place ? `${place}.${key}` : key);
