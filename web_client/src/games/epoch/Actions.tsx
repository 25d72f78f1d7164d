import { Dices, Eye, Flag, Hand, Timer } from "lucide-preact";
import type { MomentView } from "../../protocol/epoch/views.gen";
import { useOptionsOf } from "../../session/deferred";
import { selected } from "../../session/pointing";
import { canAct, isGm } from "../../session/store";
import { Button, Emblem, Notice, OptionButton } from "../../ui";
import { EndButton } from "../Ending";
import { Reactions } from "../Reactions";
import { ActionTile } from "./ActionTile";
import { GrowthNotices } from "./hero/growth";
import { Ideas, ImproviseButton } from "./Improvising";
import { lengthInWords } from "./lengths";
import { openBeginMoment, openMomentNumbers } from "./momentForms";
import { Plans } from "./plans/lazy";
import { TurnPanel } from "./TurnPanel";
import {
  characterOf,
  has,
  isMineToPlay,
  KINDS,
  keyOf,
  moment,
  moves,
  nameOf,
  onStage,
} from "./table";

export function Actions() {
  const now = moment.value;
  const up = characterOf(now?.turn ?? "");
  return (
    <div class="stack">
      <Reactions />
      <CalledTrials />
      {!now && <GrowthNotices />}
      <Ideas />
      {now?.suggestion && (
        <Notice tone="accent" icon={Flag}>
          {now.suggestion} End the Moment when the story is ready.
        </Notice>
      )}
      {now?.turn && up?.mine && <TurnPanel key={now.turn} id={now.turn} character={up} />}
      {!now ? <FreePlay /> : isGm.value ? <GmPhase now={now} /> : <PlayerPhase now={now} />}
      {now && <Plans now={now} />}
    </div>
  );
}

function CalledTrials() {
  return moves("roll_trial").map((roll) => {
    const id = roll.command.character ?? "";
    return (
      <Notice key={id} tone="accent" icon={Dices}>
        <div class="row">
          <span class="grow epoch-words">{nameOf(id)} is asked for a Trial.</span>
          <OptionButton option={roll} dice variant={isMineToPlay(id) ? "primary" : "plain"} />
          {moves("cancel_trial", id).map((move) => (
            <OptionButton key={keyOf(move)} option={move} variant="quiet" />
          ))}
        </div>
      </Notice>
    );
  });
}

function FreePlay() {
  useOptionsOf(selected.value);
  const looks = moves("look").filter(
    ({ command }) => !isGm.value || command.character === selected.value,
  );
  return (
    <>
      {isGm.value && (
        <div class="row">
          {moves("begin_moment").map(({ command: { kind = "combat" }, primary }) => (
            <Button
              key={kind}
              icon={KINDS[kind].icon}
              variant={primary ? "primary" : "plain"}
              size="large"
              disabled={!canAct.value}
              onClick={() => openBeginMoment(kind)}
            >
              Begin {KINDS[kind].name}
            </Button>
          ))}
        </div>
      )}
      {looks.map((look) => {
        const id = look.command.character ?? "";
        const character = characterOf(id);
        return (
          <fieldset key={id}>
            <legend class="eyebrow">{nameOf(id)}</legend>
            <div class="epoch-tiles">
              <OptionButton option={look} class="epoch-tile epoch-tile-look" icon={Eye} dice />
              {moves("act", id).map((move) => (
                <ActionTile key={keyOf(move)} move={move} />
              ))}
              {character && <ImproviseButton id={id} character={character} />}
            </div>
          </fieldset>
        );
      })}
      {looks.length === 0 && (
        <p class="muted small">
          {isGm.value
            ? "Begin a Moment when timing matters. Until then, select a character to look, hide or search for them."
            : whyIdle(null)}
        </p>
      )}
    </>
  );
}

function PlayerPhase({ now }: { now: MomentView }) {
  const claims = moves("take_turn");
  const queued = now.queue.filter((id) => characterOf(id)?.mine);
  const busy = !!now.turn && !!characterOf(now.turn)?.mine;
  const planned = moves("run_plan").length > 0;
  const alone = onStage().filter(([, { mine }]) => mine).length === 1;
  if (claims.length + queued.length === 0) {
    return busy ? null : <p class="epoch-idle">{whyIdle(now)}</p>;
  }
  return (
    <>
      {claims.map((claim) => (
        <div key={keyOf(claim)} class="row">
          <OptionButton
            option={claim}
            icon={Hand}
            size={busy || planned ? "medium" : "large"}
            variant={busy || planned ? "plain" : "primary"}
          >
            {alone ? (now.turn ? "I'll go next" : "I'll go") : claim.label}
          </OptionButton>
          {moves("pass_turn", claim.command.character).map((move) => (
            <OptionButton key={keyOf(move)} option={move} variant="quiet">
              {alone ? "Pass this Round" : move.label}
            </OptionButton>
          ))}
        </div>
      ))}
      {queued.map((id) => (
        <div key={id} class="row">
          <p class="epoch-idle">{nameOf(id)} is in the queue.</p>
          {moves("hold_turn", id).map((move) => (
            <OptionButton key={keyOf(move)} option={move} />
          ))}
        </div>
      ))}
    </>
  );
}

function whyIdle(now: MomentView | null): string {
  const mine = onStage().flatMap(([, character]) => (character.mine ? [character] : []));
  const all = (mark: string) => mine.every((character) => has(character, mark));
  if (mine.length === 0) return "Your actions appear here once you have a character on stage.";
  if (all("down")) return "You are Down until someone heals you.";
  if (all("surprised")) return "You are Surprised, and lose this Round's Turn. You can still talk.";
  if (now?.phase === "gm") return "The GM's creatures are acting. A new Round follows.";
  return now?.turn ? `${nameOf(now.turn)} is up.` : "Waiting for the rest of the party.";
}

function GmPhase({ now }: { now: MomentView }) {
  const claims = moves("take_turn").filter(({ command }) => isMineToPlay(command.character ?? ""));
  const players = now.waiting.filter((id) => !isMineToPlay(id));
  return (
    <>
      {claims.length > 0 && !now.turn && (
        <fieldset class="epoch-claims">
          <legend class="eyebrow">Who goes next?</legend>
          <div class="row">
            {claims.map((claim) => {
              const { name = "", side } = characterOf(claim.command.character ?? "") ?? {};
              return (
                <OptionButton key={keyOf(claim)} option={claim} variant="plain" class="epoch-claim">
                  <Emblem name={name} tone={side} /> {claim.label}
                </OptionButton>
              );
            })}
          </div>
        </fieldset>
      )}
      {players.length > 0 && !now.turn && (
        <p class="epoch-idle">The players choose who goes: {players.map(nameOf).join(", ")}.</p>
      )}
      <div class="row epoch-run">
        {moves("end_phase").map((move) => (
          <OptionButton key={keyOf(move)} option={move} size={move.primary ? "large" : "medium"} />
        ))}
        {now.kind !== "combat" && (
          <Button variant="quiet" icon={Timer} onClick={() => openMomentNumbers(now)}>
            This Round takes {lengthInWords(now.round_s)}
          </Button>
        )}
        <span class="grow" />
        {moves("end_moment").map((move) => (
          <EndButton key={keyOf(move)} option={move} proposed={now.outcome} icon={Flag} />
        ))}
      </div>
    </>
  );
}
