/** Reads a line of chat as the command that it means. */
import type { Roll, Say } from "../protocol/commands.gen";
import type { TableView } from "../session/shapes";

type Seats = TableView["seats"];
/** `from` is where a roll's expression starts in the line. `choices` are what it might mean. */
export type Reading = { command: Say | Roll; from: number } | { problem: string; choices?: Say[] };

const ROLLS = new Map<string, Roll["secrecy"]>([
  ["r", null],
  ["roll", null],
  ["gmroll", "gm"],
  ["blindroll", "blind"],
]);
const WHISPERS = new Set(["w", "whisper"]);
const HEAD = /^[\s\p{Cf}]*(?:([/／⁄∕])|[\\＼・])[\s\p{Cf}]*(\p{L}+)[\s\p{Cf}]*/u;

/** The same for wide letters, either way of writing an accent, and either case. */
const folded = (word: string) =>
  word
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}|[:,]$/gu, "");

function headOf(line: string): { verb: string; from: number } | null {
  const [head = "", slash, word = ""] = HEAD.exec(line) ?? [];
  const verb = folded(word);
  // A backslash, or the dot that a Japanese keyboard has on that key, may also begin plain talk.
  return slash || ROLLS.has(verb) || WHISPERS.has(verb) ? { verb, from: head.length } : null;
}

/** Plain words go to the seat `to`, or with null to everyone. */
export function readLine(line: string, seats: Seats, to: string | null): Reading {
  const head = headOf(line);
  if (!head) return { command: { type: "say", text: line.trim(), to }, from: 0 };
  const { verb, from } = head;
  const rest = line.slice(from);
  if (WHISPERS.has(verb)) return whisper(rest, seats);
  if (!ROLLS.has(verb)) {
    return { problem: `There is no /${verb}. Try /roll, /gmroll, /blindroll or /w.` };
  }
  if (!rest) return { problem: `Say what to roll, as in /${verb} 2d6+3.` };
  return { command: { type: "roll", expression: rest, secrecy: ROLLS.get(verb) }, from };
}

export const isWhisper = (line: string) => WHISPERS.has(headOf(line)?.verb ?? "");

/** A whole name wins over a first name. Words that fit two seats are asked about, never guessed. */
function whisper(rest: string, seats: Seats): Reading {
  const typed = [...rest.matchAll(/\S+/g)];
  const everyone = Object.entries(seats);
  const whole = everyone.map(([to, { name }]) => ({ to, words: name.split(" ").map(folded) }));
  const first = whole.map(({ to, words }) => ({ to, words: words.slice(0, 1) }));
  const gm = { to: everyone.find(([, seat]) => seat.role === "gm")?.[0] ?? "", words: ["gm"] };
  const opens = ({ words }: typeof gm) =>
    words.every((word, at) => word === folded(typed[at]?.[0] ?? ""));

  const fits =
    [[gm, ...whole], first].map((names) => names.filter(opens)).find((names) => names.length) ?? [];
  const texts = new Map(
    fits.map(({ to, words }) => [to, rest.slice(typed[words.length]?.index ?? rest.length).trim()]),
  );
  const choices = [...texts].map(([to, text]): Say => ({ type: "say", text, to }));
  const [only, second] = choices;
  if (!only) {
    return {
      problem: `Start with who it is for: ${everyone.map(([, { name }]) => name).join(", ")}.`,
    };
  }
  if (second) return { problem: "That fits more than one seat. Who is it for?", choices };
  if (!only.text) return { problem: `Add what you want to tell ${seats[only.to ?? ""]?.name}.` };
  return { command: only, from: 0 };
}
