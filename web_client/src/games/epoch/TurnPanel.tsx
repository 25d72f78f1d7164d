import { useSignal } from "@preact/signals";
import { BookOpen, Check, Gavel, Hourglass } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { waiver } from "../../session/pointing";
import { isGm } from "../../session/store";
import { Button, Emblem, IconButton, OptionButton, Pips } from "../../ui";
import { SameAgain } from "../SameAgain";
import { ActionTile } from "./ActionTile";
import { ImproviseButton } from "./Improvising";
import { openSheet } from "./Sheet";
import { type Character, isMineToPlay, keyOf, moment, moves } from "./table";

function stopWaiving() {
  waiver.value = null;
}

/** The open Turn, for those who control it. The GM's stays folded while a player has it. */
export function TurnPanel({ id, character }: { id: string; character: Character }) {
  const unfolded = useSignal(false);
  const waived = waiver.value?.character === id;
  useLayoutEffect(() => stopWaiving, [id]);
  const open = isMineToPlay(id) || unfolded.value;
  const actions = moves("act", id);
  const { name, side, ap = 0, max_ap } = character;
  const { progress, peril } = moment.value ?? {};
  const waive = () => {
    waiver.value = waived ? null : { character: id, fields: { waive: true, free: true } };
  };
  return (
    <div class="epoch-panel">
      <div class="epoch-turn">
        <Emblem name={name} tone={side} />
        <h2>{name}'s Turn</h2>
        <Pips label="AP" value={ap ?? 0} max={max_ap ?? 0} />
        <span class="muted small grow epoch-left">{ap} AP left</span>
        {!open && <Button onClick={() => (unfolded.value = true)}>Act for {name}</Button>}
      </div>
      {open && (
        <>
          <div class="epoch-tiles">
            {actions.map((move, place) => (
              <ActionTile key={keyOf(move)} move={move} waived={waived} hotkey={place} />
            ))}
            <SameAgain options={actions} />
          </div>
          <div class="row epoch-turn-tools">
            {moves("end_turn", id).map((move) => (
              <OptionButton
                key={keyOf(move)}
                option={move}
                icon={Check}
                hotkey="E"
                variant={actions.every((each) => each.refusal) ? "primary" : "plain"}
              />
            ))}
            {moves("hold_turn", id).map((move) => (
              <OptionButton key={keyOf(move)} option={move} icon={Hourglass} />
            ))}
            {!isGm.value && <ImproviseButton id={id} character={character} />}
            {isGm.value && (
              <Button icon={Gavel} aria-pressed={waived} onClick={waive}>
                Waive limits
              </Button>
            )}
            <IconButton icon={BookOpen} label="What the actions do" onClick={() => openSheet(id)} />
            {progress && peril && (
              <p class="small epoch-race">
                Progress {progress.value} of {progress.goal} · Peril {peril.value} of {peril.goal}
              </p>
            )}
          </div>
        </>
      )}
    </div>
  );
}
