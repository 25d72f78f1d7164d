import { ArrowLeftToLine, Play, Trash2, TriangleAlert, X } from "lucide-preact";
import { squareName } from "../../../map/geometry";
import type { PlanStepView, PlanView } from "../../../protocol/epoch/plans.gen";
import type { Odds } from "../../../protocol/odds.gen";
import { canAct, send } from "../../../session/store";
import { Emblem, IconButton } from "../../../ui";
import { percent } from "../../../ui/odds";
import { Price } from "../ActionTile";
import { characterOf, isMineToPlay, moment, moves, nameOf } from "../table";
import { bringForward, edit, editing } from "./editing";

interface Props {
  id: string;
  plan: PlanView;
  /** The plan before it is for the same Round, so the two can change places. */
  movable: boolean;
  odds?: readonly (Odds | null)[];
}

export function PlanCard({ id, plan, movable, odds }: Props) {
  const { name = "", side, mine } = characterOf(id) ?? {};
  const [run] = isMineToPlay(id) ? [] : moves("run_plan", id);
  const drop = (index: number) => edit(id, (steps) => steps.filter((_, n) => n !== index));
  return (
    <li class="epoch-plan" aria-label={`${name}'s plan`} data-editing={editing.value === id}>
      <div class="epoch-plan-head">
        <b>{plan.place}</b>
        <Emblem name={name} tone={side} />
        <strong>{name}</strong>
        <Price ap={plan.ap} />
        <span class="muted grow">{plan.round !== moment.value?.round && "next Round"}</span>
        {run && canAct.value && (
          <IconButton icon={Play} label={run.label} onClick={() => send(run.command)} />
        )}
        {movable && canAct.value && (
          <IconButton
            icon={ArrowLeftToLine}
            label={`Put ${name} earlier`}
            onClick={() => bringForward(id)}
          />
        )}
        {mine && canAct.value && (
          <IconButton
            icon={Trash2}
            label={`Clear ${name}'s plan`}
            onClick={() => edit(id, () => [])}
          />
        )}
      </div>
      <ol>
        {plan.steps.map((step, index) => (
          <li key={index} data-refused={!!step.refusal}>
            {step.refusal && <TriangleAlert aria-hidden />}
            <span class="grow">
              {inWords(step)} <span class="epoch-plan-note">{noteOn(step, odds?.[index])}</span>
            </span>
            <span class="muted">{step.ap} AP</span>
            {editing.value === id && (
              <IconButton icon={X} label={`Remove step ${index + 1}`} onClick={() => drop(index)} />
            )}
          </li>
        ))}
      </ol>
    </li>
  );
}

function inWords({ label, aim, command }: PlanStepView) {
  const { character, target, targets = [], to } = command;
  const named = [target, ...targets].flatMap((id) => (id && id !== character ? nameOf(id) : []));
  return [
    label,
    named.length > 0 && `on ${named.join(", ")}`,
    to && `${aim ? "at" : "to"} ${squareName(to)}`,
  ]
    .filter(Boolean)
    .join(" ");
}

function noteOn({ refusal, counts_on = [] }: PlanStepView, odds?: Odds | null): string {
  if (refusal) return refusal.message;
  const chances = odds?.roll ? Object.values(odds.odds) : [];
  const ends = chances.length > 0 ? [Math.min(...chances), Math.max(...chances)] : [];
  const range = [...new Set(ends.map(percent))].join("–");
  return [chances.length > 1 ? `${range} on ${chances.length}` : range, ...counts_on]
    .filter(Boolean)
    .join(" · ");
}
