import { Check } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { newestOnly } from "../../../map/measuring";
import type { Options } from "../../../protocol/queries.gen";
import { drafting } from "../../../session/drafting";
import { selected } from "../../../session/pointing";
import type { Command } from "../../../session/shapes";
import { live } from "../../../session/store";
import { Button, Pips } from "../../../ui";
import { ActionTile } from "../ActionTile";
import { characterOf, keyOf, type Move, nameOf, table } from "../table";
import { edit, editing } from "./editing";

const askOptions = newestOnly<Options>();

/** The tiles of a Turn, priced for the step that would come next. */
export function Planner({ id }: { id: string }) {
  useDrafting(id);
  const options = drafting.value?.options as readonly Move[] | undefined;
  return (
    <section class="epoch-planner" aria-label={`Planning for ${nameOf(id)}`}>
      {options?.length === 0 && <p class="small">{nameOf(id)} could not act by then.</p>}
      <div class="epoch-tiles">
        {options?.map((move, index) => (
          <ActionTile key={keyOf(move)} move={move} hotkey={index} />
        ))}
      </div>
    </section>
  );
}

export function Budget({ id }: { id: string }) {
  const most = characterOf(id)?.max_ap ?? 0;
  const left = Math.max(0, most - (table.value.plans?.[id]?.ap ?? 0));
  return (
    <>
      <strong class="epoch-planning">Planning for {nameOf(id)}</strong>
      <Pips label="AP" value={left} max={most} />
      <Button icon={Check} onClick={() => (editing.value = null)}>
        Done
      </Button>
    </>
  );
}

function useDrafting(character: string): void {
  const sent = live.value?.view;

  useLayoutEffect(() => {
    const add = (step: Command) => edit(character, (steps) => [...steps, step]);
    const query = { type: "options", character };
    askOptions({ type: "as_planned", character, query }).then((answer) => {
      if (!answer || editing.peek() !== character) return;
      const options = (answer.options as Move[]).filter(({ command }) => command.type === "act");
      drafting.value = { character, options, add };
    });
  }, [character, sent]);

  useLayoutEffect(() => {
    selected.value = character;
    return () => {
      drafting.value = null;
      if (editing.peek() === character) editing.value = null;
    };
  }, [character]);
}
