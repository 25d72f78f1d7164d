/** Reads a line of chat as the command that it means. */
import type { Roll, Say } from "../protocol/commands.gen";
import type { TableView } from "../session/shapes";

type Seats = TableView["seats"];
/** `from` is where a roll's expression starts in the line. */
export type Reading = { command: Say | Roll; from: number } | { problem: string };

const ROLLS = new Map<string, Roll["secrecy"]>([
  ["r", null],
  ["roll", null],
  ["gmroll", "gm"],
  ["blindroll", "blind"],
]);
const WHISPERS = new Set(["w", "whisper"]);

export function readLine(line: string, seats: Seats): Reading {
  const [head, word] = /^\s*\/([a-z]+)\s*/i.exec(line) ?? [];
  if (!head || !word) return { command: { type: "say", text: line.trim() }, from: 0 };
  const [verb, rest, from] = [word.toLowerCase(), line.slice(head.length), head.length];
  if (WHISPERS.has(verb)) return whisper(rest, seats);
  if (!ROLLS.has(verb)) {
    return { problem: `There is no /${word}. Try /roll, /gmroll, /blindroll or /w.` };
  }
  if (!rest) return { problem: `Say what to roll, as in /${verb} 2d6+3.` };
  return { command: { type: "roll", expression: rest, secrecy: ROLLS.get(verb) }, from };
}

export const isWhisper = (line: string) => /^\s*\/w(hisper)?\s/i.test(line);

/** A whole name wins over a first name. A name that fits two seats is refused, never guessed. */
function whisper(rest: string, seats: Seats): Reading {
  const everyone = Object.entries(seats);
  const gm = everyone.find(([, seat]) => seat.role === "gm")?.[0] ?? "";
  const whole = everyone.map(([to, { name }]) => ({ to, name }));
  const short = whole.map(({ to, name }) => ({ to, name: name.split(" ")[0] ?? name }));
  const opens = ({ name }: { name: string }) =>
    `${rest} `.replace(/\s/g, " ").toLowerCase().startsWith(`${name.toLowerCase()} `);

  const tiers = [whole, short, [{ to: gm, name: "GM" }]].map((names) => names.filter(opens));
  const fits = tiers.find((names) => names.length > 0) ?? [];
  const [best, second] = fits.sort((a, b) => b.name.length - a.name.length);
  if (!best) {
    return { problem: `Start with who it is for: ${whole.map(({ name }) => name).join(", ")}.` };
  }
  if (second?.name.length === best.name.length) {
    return {
      problem: `More than one seat is called ${best.name}. Use a whole name, or rename one.`,
    };
  }
  const text = rest.slice(best.name.length).trim();
  if (!text) return { problem: `Add what you want to tell ${best.name}.` };
  return { command: { type: "say", text, to: best.to }, from: 0 };
}
