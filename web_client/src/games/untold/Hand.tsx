import { useSignal } from "@preact/signals";
import { OptionButton } from "../../ui";
import { KnownCard } from "./CardFace";
import { type Choice, choices, untold } from "./table";
import { capital } from "./words";

/** The cards that a character could play now. With `answering`, real dice are the defender's. */
export function Hand({ character, answering }: { character: string; answering?: boolean }) {
  const plays = choices("play_card", character);
  const cards = new Set(plays.map(({ command }) => command.card ?? ""));
  const later = answering ? [] : forLater(character).filter((card) => !cards.has(card));
  if (!cards.size && !later.length) return null;
  return (
    <div class="untold-cards untold-hand" tabIndex={0}>
      {[...cards, ...later].map((card, place) => (
        <Held
          key={`${character} ${card}`}
          id={card}
          place={place}
          plays={plays.filter(({ command }) => command.card === card)}
          answering={answering}
          isUp={untold().combat?.turn === character}
        />
      ))}
    </div>
  );
}

/** Cards that take an action are shown between turns too, which is when people plan. */
function forLater(character: string): string[] {
  const { characters, cards } = untold();
  const { deck = [], hand = [] } = characters[character]?.sheet ?? {};
  return [...[...deck].reverse(), ...hand].filter(
    (card) => (cards[card]?.action ?? "free") !== "free",
  );
}

interface HeldProps {
  id: string;
  place: number;
  plays: Choice[];
  answering?: boolean;
  isUp: boolean;
}

function Held({ id, place, plays, answering, isUp }: HeldProps) {
  const wanted = useSignal(0);
  const card = untold().cards[id];
  const most = plays[0]?.boost ?? 0;
  const refused = !!plays[0]?.refusal;
  const boost = Math.min(wanted.value, most);
  const choose = (points: number) => {
    wanted.value = points;
  };
  return (
    <KnownCard id={id} compact state={refused ? "idle" : undefined}>
      {plays.length === 0 && <span class="muted">{isUp ? "Waiting" : "On your turn"}</span>}
      {plays[0]?.uses && <span class="muted untold-uses">{plays[0].uses}</span>}
      {most > 0 && !refused && (
        <select
          aria-label={`Boost for ${plays[0]?.label}`}
          value={boost}
          onInput={(event) => choose(Number(event.currentTarget.value))}
        >
          {Array.from({ length: Math.min(most, 100) + 1 }, (_, points) => (
            <option key={points} value={points}>
              {points ? `${points} ${capital(card?.boost ?? "")} Boost` : "No Boost"}
            </option>
          ))}
        </select>
      )}
      {plays.map((option, way) => (
        <OptionButton
          key={option.label}
          option={{ ...option, says: option.says ?? untold().says?.[id] }}
          size="small"
          hotkey={way === 0 ? place : undefined}
          dice={answering || !!card?.roll}
          extra={{ boost }}
          detail={false}
          onDone={() => choose(0)}
        >
          {option.refusal ? (
            <span class="sr-only">Play {option.label}</span>
          ) : option.command.mend ? (
            option.label
          ) : (
            <>
              Play<span class="sr-only"> {option.label}</span>
            </>
          )}
        </OptionButton>
      ))}
    </KnownCard>
  );
}
