/** Changes to plans. Each waits for the last, so that quick clicks build on one another. */
import { computed, signal } from "@preact/signals";
import type { Command } from "../../../session/shapes";
import { send } from "../../../session/store";
import { table } from "../table";

export const plans = computed(() =>
  Object.entries(table.value.plans ?? {}).sort(([, a], [, b]) => a.place - b.place),
);

/** The character whose plan this page is adding to. */
export const editing = signal<string | null>(null);

let last: Promise<unknown> = Promise.resolve();

export function edit(character: string, change: (steps: Command[]) => Command[]) {
  const answer = last.then(() => {
    const steps = table.peek().plans?.[character]?.steps.map(({ command }) => command) ?? [];
    return send({ type: "plan", character, steps: change(steps) });
  });
  last = answer;
  return answer;
}

/** Swaps a plan with the one before it. */
export function bringForward(character: string) {
  const order = plans.peek().map(([id]) => id);
  return send({
    type: "order_plans",
    characters: [character, order[order.indexOf(character) - 1]],
  });
}
