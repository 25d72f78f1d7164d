import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Odds } from "../protocol/odds.gen";
import type { Verdict } from "../protocol/rehearsal.gen";
import type { Command, Option } from "../session/shapes";
import { ask, view } from "../session/store";
import { Emblem } from "./marks";
import { useOddsOn } from "./odds";
import { focusByArrow } from "./roving";

const MOST_EXPLAINED = 12;

interface Props {
  option: Option;
  odds: Odds | null;
  targets: readonly string[];
  onPick: (target: string) => void;
}

/** Whom an option can be aimed at, each with their state, and why the rest cannot be picked. */
export function Targets({ option, odds, targets, onPick }: Props) {
  const curious = useSignal(false);
  const { characters } = view.value;
  const remarks = option.remarks ?? {};
  const rest = Object.keys(characters).filter(
    (id) => !targets.includes(id) && !characters[id]?.offstage,
  );
  const actor = (option.command as { character?: string }).character;
  const side = characters[actor ?? ""]?.side;
  const unexplained = rest.filter((id) => !remarks[id] && id !== actor).slice(0, MOST_EXPLAINED);
  return (
    <fieldset class="targets">
      <legend class="eyebrow">Choose a target</legend>
      {targets.map((id) => (
        <Choice
          key={id}
          id={id}
          remark={remarks[id]}
          friend={characters[id]?.side === side}
          odds={odds}
          onPick={onPick}
        />
      ))}
      {rest
        .filter((id) => remarks[id])
        .map((id) => (
          <p key={id} class="target-barred">
            <Target id={id} remark={remarks[id]} />
          </p>
        ))}
      {unexplained.length > 0 && (
        <details
          onToggle={(event) => {
            curious.value = event.currentTarget.open;
          }}
        >
          <summary class="muted small">Why not someone else?</summary>
          {curious.value && unexplained.map((id) => <WhyNot key={id} id={id} option={option} />)}
        </details>
      )}
    </fieldset>
  );
}

interface Named {
  id: string;
  remark?: string;
}

interface ChoiceProps extends Named, Pick<Props, "odds" | "onPick"> {
  friend: boolean;
}

function Choice({ id, remark, friend, odds, onPick }: ChoiceProps) {
  const { describedBy, chance, words } = useOddsOn(odds, id, friend);
  return (
    <button
      type="button"
      class="menu-item"
      aria-describedby={describedBy}
      onClick={() => onPick(id)}
      onKeyDown={(event) => focusByArrow(event, "ArrowUp", "ArrowDown")}
    >
      <Target id={id} remark={remark}>
        {words}
      </Target>
      {chance}
    </button>
  );
}

function Target({ id, remark, children }: Named & { children?: ComponentChildren }) {
  const { name = "?", side } = view.value.characters[id] ?? {};
  return (
    <>
      <Emblem name={name} tone={side} />
      <span>
        {name} {remark && <span class="target-remark">{remark}</span>}
        {children}
      </span>
    </>
  );
}

/** The referee is asked only now: a reason for every pair in every view would be the bulk of it. */
function WhyNot({ id, option }: { id: string; option: Option }) {
  const reason = useSignal("…");
  useEffect(() => {
    const command = { ...(option.command as Command), target: id };
    ask<Verdict>({ type: "rehearse", command }, { quiet: true }).then((verdict) => {
      reason.value = verdict ? (verdict.refusal?.message ?? "Not one whom this is meant for.") : "";
    });
  }, [id]);
  return (
    <p class="target-barred">
      <Target id={id} remark={reason.value} />
    </p>
  );
}
