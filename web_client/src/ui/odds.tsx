/** The server's odds, in words. */
import { useId } from "preact/hooks";
import { useAnswer } from "../map/measuring";
import type { Odds, Span } from "../protocol/odds.gen";
import type { Option } from "../session/shapes";
import { canAct, view } from "../session/store";

const TOTALS_SHOWN = 3;

/** For each of an option's targets. They are asked again whenever `basis` changes. */
export function useOdds(option: Option | null, basis: unknown, extra?: object): Odds | null {
  const command = option && canAct.value && { ...extra, ...(option.command as object) };
  return useAnswer<Odds>(command ? { type: "odds", command } : null, basis);
}

/** Only a certainty is shown as one. */
export function percent(chance: number): string {
  const rounded = Math.round(100 * chance);
  return `${chance > 0 && chance < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

/** Nothing where there is no roll, or where the viewer does not know the numbers. */
export function chanceOn(odds: Odds | null, target: string): string | undefined {
  const chance = odds?.roll ? odds.odds[target] : undefined;
  return chance === undefined ? undefined : percent(chance);
}

const joined = (...parts: unknown[]) => parts.filter(Boolean).join(" · ");
const span = ({ low, high }: Span) => (low === high ? `${low}` : `${low} to ${high}`);

function prospect(odds: Odds | null, target: string): string {
  const [damage, fells] = [odds?.damage?.[target], odds?.fells?.[target]];
  const { hit = [], missed = [] } = odds?.unknown?.[target] ?? {};
  return joined(
    damage === 0 && "No damage",
    damage && `Expect ${+damage.toFixed(1)} damage`,
    fells && `${percent(fells)} to fell`,
    hit.length && `Hit on ${hit.slice(0, TOTALS_SHOWN).join(", ")}`,
    missed.length && `Missed on ${missed.slice(-TOTALS_SHOWN).join(", ")}`,
  );
}

/** What the roll and the damage can come to, whoever the target is. */
export function Ranges({ odds }: { odds: Odds | null }) {
  const { roll, deals } = odds ?? {};
  const words = joined(roll && `Rolls ${span(roll)}`, deals && `Deals ${span(deals)}`);
  return words ? <p class="odds-ranges">{words}</p> : null;
}

/** The odds on one target, which describe its control and stay out of its name. */
export function useOddsOn(odds: Odds | null, target: string, friend: boolean) {
  const id = useId();
  const chance = chanceOn(odds, target);
  const words = joined(friend && odds?.deals && "Friend", prospect(odds, target));
  return {
    describedBy: `${id}-chance ${id}-words`,
    chance: (
      <strong id={`${id}-chance`} class="odds-chance" aria-hidden>
        {chance}
      </strong>
    ),
    words: (
      <span id={`${id}-words`} class="target-remark" aria-hidden>
        {words}
      </span>
    ),
  };
}

/** A line for each of those whom an area would catch, if anything is known of them. */
export function OddsList({ odds, targets }: { odds: Odds | null; targets: readonly string[] }) {
  const lines = targets
    .map((id) => [id, joined(chanceOn(odds, id), prospect(odds, id))] as const)
    .filter(([, words]) => words);
  if (lines.length === 0) return null;
  return (
    <ul class="odds-list" aria-label="Odds">
      {lines.map(([id, words]) => (
        <li key={id}>
          <strong>{view.value.characters[id]?.name}</strong> {words}
        </li>
      ))}
    </ul>
  );
}
