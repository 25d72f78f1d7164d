import { useSignal } from "@preact/signals";
import { Dices, Hourglass, ShieldQuestion } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Wait } from "../../protocol/untold/views.gen";
import { news } from "../../session/store";
import { Badge, OptionButton, Term } from "../../ui";
import { Hand } from "./Hand";
import { choices, myWaits, nameOf } from "./table";
import { capital } from "./words";

/** Between an attack and its dice: play a Free card, or pass. */
export function AnswerPrompt({ wait: { character, attacker, until_ms } }: { wait: Wait }) {
  const title = `${nameOf(attacker)} attacks ${nameOf(character)}`;
  const [first, second] = myWaits("answer");
  const alone = !second;
  const hasCards = choices("play_card", character).length > 0;
  const look = {
    size: alone ? "large" : "medium",
    variant: alone ? undefined : "plain",
    hotkey: first?.character === character ? "E" : undefined,
  } as const;
  return (
    <section class="untold-turn untold-prompt" data-tone="danger" aria-label={title}>
      <div class="row">
        <div class="grow">
          <h2>
            <ShieldQuestion aria-hidden /> {title}
          </h2>
          {hasCards && <p class="small">Play a Free card before the dice fall, or pass.</p>}
          {!hasCards && alone && <p class="small">Pass to roll the dice.</p>}
        </div>
        {until_ms && <Countdown untilMs={until_ms} />}
        {choices("pass", character).map((option) => (
          <OptionButton key="pass" option={option} {...look} dice />
        ))}
      </div>
      <Hand character={character} answering />
    </section>
  );
}

// A phone's clock can be minutes out, and each new line of the feed says what the server's is.
let serverAheadMs = 0;
news.listen(({ at_ms }) => {
  serverAheadMs = at_ms - Date.now();
});

function Countdown({ untilMs }: { untilMs: number }) {
  const nowMs = useSignal(Date.now());
  useEffect(() => {
    const ticking = setInterval(() => {
      nowMs.value = Date.now();
    }, 500);
    return () => clearInterval(ticking);
  }, []);
  const leftS = Math.ceil((untilMs - serverAheadMs - nowMs.value) / 1000);
  return (
    <Badge tone="danger" icon={Hourglass}>
      <span role="timer">Passes in {Math.max(0, leftS)} s</span>
    </Badge>
  );
}

export function InitiativePrompt({ waits }: { waits: Wait[] }) {
  return (
    <section class="untold-turn untold-prompt" data-tone="accent" aria-label="Initiative">
      <div class="row">
        <div class="grow">
          <h2>
            Roll <Term>Initiative</Term>
          </h2>
          <p class="small">The Aspect that you choose has no Boost left for this Round.</p>
        </div>
        {choices("roll_for_creatures").map((option) => (
          <OptionButton key="all" option={option} icon={Dices} dice />
        ))}
      </div>
      <div class="untold-rollers">
        {waits.map(({ character }) => (
          <fieldset key={character} class="untold-roller" aria-label={nameOf(character)}>
            <strong>{nameOf(character)}</strong>
            {choices("roll_initiative", character).map((option) => (
              <OptionButton key={option.label} option={option} dice>
                <span class="sr-only">Initiative with </span>
                {capital(option.command.aspect)}
              </OptionButton>
            ))}
          </fieldset>
        ))}
      </div>
    </section>
  );
}
