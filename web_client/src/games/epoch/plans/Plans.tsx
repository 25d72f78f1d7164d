import "./plans.css";
import { useSignal } from "@preact/signals";
import { ChevronDown, ChevronUp, Play, Route } from "lucide-preact";
import { useAnswer } from "../../../map/measuring";
import type { MomentView } from "../../../protocol/epoch/views.gen";
import type { PlanOdds } from "../../../protocol/planning.gen";
import { canAct, isGm, lens, live } from "../../../session/store";
import { narrow } from "../../../table/panes";
import { Button, Menu, OptionButton } from "../../../ui";
import { characterOf, isMineToPlay, keyOf, type Move, moves, nameOf, onStage } from "../table";
import { editing, plans } from "./editing";
import { PlanCard } from "./PlanCard";
import { Budget, Planner } from "./Planner";

/** The party's plans, with the buttons that draft and play this seat's own. */
export function Plans({ now }: { now: MomentView }) {
  // Whoever is playing a Turn needs the room, and the GM has the ghosts on the map.
  const unfolded = useSignal<boolean | null>(null);
  const busy = isGm.value || (!!now.turn && isMineToPlay(now.turn) && !hasPlan(now.turn));
  const own = onStage().filter(([id, { side }]) => side === "party" && isMineToPlay(id));
  const mayDraft = canAct.value && !(isGm.value && now.turn && isMineToPlay(now.turn));
  const waiting = own.map(([id]) => id).filter((id) => id !== now.turn && mayDraft);
  const drafted = waiting.find((id) => id === editing.value);
  const drafts = waiting
    .filter((id) => id !== drafted)
    .map((id) => {
      const whose = own.length === 1 ? "my" : `${nameOf(id)}'s`;
      const label = hasPlan(id) ? `Change ${whose} plan` : `Plan ${whose} Turn`;
      return { id, label, onSelect: () => (editing.value = id) };
    });
  const runs = moves("run_plan").filter(({ command }) => isMineToPlay(command.character ?? ""));
  const plays = runs.map((run) => <Run key={keyOf(run)} run={run} alone={own.length === 1} />);
  // Under a phone's map there is just room for the actions that are being drafted with.
  const playsBelow = !!drafted && narrow.value;
  const open = plans.value.length > 0 && (playsBelow || (unfolded.value ?? (!busy || !!drafted)));
  if (plans.value.length + waiting.length === 0) return null;
  return (
    <>
      <div class="row epoch-plans">
        {!playsBelow && plays}
        {drafts.length > 1 && isGm.value ? (
          <Menu label="Plan a Turn" icon={Route} items={drafts}>
            Plan a Turn
          </Menu>
        ) : (
          drafts.map(({ id, label, onSelect }) => (
            <Button key={id} icon={Route} onClick={onSelect}>
              {label}
            </Button>
          ))
        )}
        {drafted && <Budget id={drafted} />}
        {plans.value.length > 0 && !playsBelow && (
          <Button
            variant="quiet"
            size="small"
            class="epoch-plans-fold"
            icon={open ? ChevronUp : ChevronDown}
            aria-expanded={open}
            onClick={() => (unfolded.value = !open)}
          >
            Plans ({plans.value.length})
          </Button>
        )}
      </div>
      {drafted && <Planner key={drafted} id={drafted} />}
      {open && <Cards now={now} />}
      {playsBelow && runs.length > 0 && <div class="row">{plays}</div>}
    </>
  );
}

const hasPlan = (id: string) => plans.value.some(([key]) => key === id);

function Run({ run, alone }: { run: Move; alone: boolean }) {
  const id = run.command.character ?? "";
  const [first = id] = plans.value[0] ?? [];
  const plan = plans.value.find(([key]) => key === id)?.[1];
  const spare = (characterOf(id)?.ap ?? 0) > (plan?.ap ?? 0);
  const done = () => (editing.value = null);
  return (
    <>
      <OptionButton
        option={run}
        icon={Play}
        variant={first === id ? "primary" : "plain"}
        dice
        onDone={done}
      >
        {alone ? "Play my plan" : run.label}
      </OptionButton>
      {spare && (
        <OptionButton
          option={{ ...run, command: { ...run.command, end_turn: false } }}
          variant="quiet"
          dice
          onDone={done}
        >
          Play it, and keep the Turn
        </OptionButton>
      )}
      {first !== id && <span class="muted small">{nameOf(first)} is to go first.</span>}
    </>
  );
}

function Cards({ now }: { now: MomentView }) {
  const all = plans.value;
  const odds = useAnswer<PlanOdds>(lens.value ? null : { type: "plan_odds" }, live.value?.view);
  const claimed = [now.turn, ...now.queue];
  return (
    <ol class="epoch-plan-list" aria-label="Plans">
      {all.map(([id, plan], index) => {
        const [other = "", before] = all[index - 1] ?? [];
        const movable = before?.round === plan.round && !claimed.includes(other);
        return <PlanCard key={id} id={id} plan={plan} movable={movable} odds={odds?.plans[id]} />;
      })}
    </ol>
  );
}
