/** While a Turn is being drafted, the buttons and drags that would play it add steps to a plan. */
import { signal } from "@preact/signals";
import type { Done, Refusal } from "../protocol/frames.gen";
import type { Command, Option } from "./shapes";

export interface Drafting {
  character: string;
  /** For the next step. They join the view's own. */
  options: readonly Option[];
  add: (step: Command) => Promise<Done | Refusal>;
}

export const drafting = signal<Drafting | null>(null);

type Named = { character?: string; command?: unknown } | undefined;
const AS_PLANNED = ["reach", "route", "rehearse", "odds"];

/** The draft that this command would be a step of. */
export function draftOf(command: unknown): Drafting | null {
  const [draft, { type, character } = {}] = [drafting.value, command as Named & Partial<Command>];
  const offered = draft?.options.some((each) => (each.command as Command).type === type);
  return offered && draft?.character === character ? draft : null;
}

/** A question about the next step is asked of the table as the plans would leave it. */
export function asPlanned(query: Command & Named): Command {
  const character = drafting.peek()?.character;
  const about = query.character ?? (query.command as Named)?.character;
  if (!character || about !== character || !AS_PLANNED.includes(query.type)) return query;
  return { type: "as_planned", character, query } as Command;
}
