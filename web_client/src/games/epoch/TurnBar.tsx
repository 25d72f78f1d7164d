import { Check, ChevronRight, Coffee, Ellipsis, Play, Skull, Zap } from "lucide-preact";
import type { MomentView, Track } from "../../protocol/epoch/views.gen";
import { type Icon, Meter, Term, type Tone } from "../../ui";
import { lengthInWords } from "./lengths";
import { type Character, has, KINDS, moment, onStage, PHASES } from "./table";

export function TurnBar() {
  const now = moment.value;
  if (!now) {
    return (
      <div class="epoch-moment">
        <Coffee class="epoch-sigil" aria-hidden />
        <div>
          <h2>Free play</h2>
          <p class="muted small">
            No <Term>Moment</Term> is under way.
          </p>
        </div>
      </div>
    );
  }
  const { name, icon: Sigil } = KINDS[now.kind];
  return (
    <div class="epoch-bar">
      <div class="epoch-moment">
        <Sigil class="epoch-sigil" aria-hidden />
        <div>
          <h2>Round {now.round}</h2>
          <p class="muted small">
            <Term word="Moment">{name}</Term> · {lengthInWords(now.round_s)} a Round
          </p>
        </div>
      </div>
      <ol class="epoch-phases" aria-label="Phases">
        {Object.entries(PHASES).map(([phase, label]) => (
          <li key={phase} aria-current={phase === now.phase ? "step" : undefined}>
            {phase === "gm" && <ChevronRight aria-hidden />}
            <Term>{label}</Term>
          </li>
        ))}
      </ol>
      {now.progress && now.peril && (
        <div class="epoch-tracks">
          <TrackBar name="Progress" track={now.progress} tone="good" />
          <TrackBar name="Peril" track={now.peril} tone="danger" />
          <p class="small epoch-difficulty">
            {now.against_wards ? (
              <>
                Against <Term>Ward</Term>
              </>
            ) : (
              <>
                <Term>Difficulty</Term> <strong>{now.difficulty}</strong>
              </>
            )}
          </p>
        </div>
      )}
      <Roster now={now} />
    </div>
  );
}

function TrackBar({ name, track, tone }: { name: string; track: Track; tone: Tone }) {
  return (
    <div class="epoch-gauge">
      <p>
        <Term>{name}</Term>
        <strong>
          {track.value} / {track.goal}
        </strong>
      </p>
      <Meter label={name} value={track.value} max={track.goal} tone={tone} />
    </div>
  );
}

interface Standing {
  state: "up" | "queued" | "waiting" | "out";
  words: string;
  icon: Icon | number;
}

function standing(now: MomentView, id: string, character: Character): Standing | null {
  const place = now.queue.indexOf(id) + 1;
  if (now.turn === id) return { state: "up", words: "is up", icon: Play };
  if (place) return { state: "queued", words: place === 1 ? "is next" : "queued", icon: place };
  if (now.waiting.includes(id)) return { state: "waiting", words: "to act", icon: Ellipsis };
  if ((character.side === "party") !== (now.phase === "player")) return null;
  if (has(character, "down")) return { state: "out", words: "Down", icon: Skull };
  if (has(character, "surprised")) return { state: "out", words: "Surprised", icon: Zap };
  return { state: "out", words: "done", icon: Check };
}

/** Those whose Phase it is: who is up, who is queued, who is still to act, and who is done. */
function Roster({ now }: { now: MomentView }) {
  const rank = (id: string) => {
    const place = [now.turn, ...now.queue, ...now.waiting].indexOf(id);
    return place < 0 ? Number.MAX_SAFE_INTEGER : place;
  };
  return (
    <ul class="epoch-roster" aria-label={`In the ${PHASES[now.phase]}`} tabIndex={0}>
      {onStage()
        .sort(([a], [b]) => rank(a) - rank(b))
        .map(([id, character]) => {
          const stands = standing(now, id, character);
          if (!stands) return null;
          const { state, words, icon: Glyph } = stands;
          return (
            <li key={id} data-state={state} data-tone={character.side}>
              {typeof Glyph === "number" ? <b>{Glyph}</b> : <Glyph aria-hidden />}
              <strong>{character.name}</strong> <span>{words}</span>
            </li>
          );
        })}
    </ul>
  );
}
