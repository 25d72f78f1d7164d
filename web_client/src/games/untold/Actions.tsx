import { useSignal } from "@preact/signals";
import { Hammer, Swords } from "lucide-preact";
import { useOptionsOf } from "../../session/deferred";
import { selected } from "../../session/pointing";
import { canAct, isGm, settingIsOn } from "../../session/store";
import { Button, OptionButton, useKeptFocus } from "../../ui";
import { EndButton } from "../Ending";
import { Reactions } from "../Reactions";
import { DowngradePrompt } from "./Downgrade";
import { Proposals } from "./gm/Decks";
import { openBuilder } from "./lazy";
import { AnswerPrompt, InitiativePrompt } from "./Prompts";
import { Turn } from "./Turn";
import { choices, fallsToMe, myWaits, nameOf, untold } from "./table";

export function Actions() {
  const panel = useKeptFocus<HTMLDivElement>();
  const answers = myWaits("answer");
  const downgrades = myWaits("downgrade");
  const rolls = myWaits("initiative");
  const { combat, characters } = untold();
  const blocking = [...answers, ...downgrades].some((w) => !characters[w.character]?.offstage);
  return (
    <div ref={panel} class="untold-actions" tabIndex={-1}>
      <Reactions />
      {answers.map((wait) => (
        <AnswerPrompt key={wait.character} wait={wait} />
      ))}
      {downgrades.map(({ character }) => (
        <DowngradePrompt key={character} id={character} />
      ))}
      {isGm.value && <Proposals />}
      {rolls.length > 0 && <InitiativePrompt waits={rolls} />}
      {blocking || (rolls.length > 0 && !combat?.turn) ? <CombatButtons row /> : <Playing />}
    </div>
  );
}

/** The cards of whoever is up, or of another character that this seat picks. */
function Playing() {
  const { combat, characters } = untold();
  const moment = `${combat?.round} ${combat?.turn} ${selected.value}`;
  const picked = useSignal({ moment, character: "" });
  const able = Object.keys(characters).filter((id) => {
    const { mine, fate, offstage } = characters[id] ?? {};
    return mine && !fate && !offstage;
  });
  const wishes = [
    picked.value.moment === moment && picked.value.character,
    combat?.turn,
    selected.value,
  ];
  const character =
    wishes.find((id) => id && able.includes(id)) || (able.find(fallsToMe) ?? able[0]);
  useOptionsOf(character);
  if (!character) return <Idle />;
  return (
    <Turn character={character}>
      {able.length > 1 && (
        <select
          aria-label="Play as"
          value={character}
          onInput={(event) => {
            picked.value = { moment, character: event.currentTarget.value };
          }}
        >
          {able.map((id) => (
            <option key={id} value={id}>
              {nameOf(id)}
            </option>
          ))}
        </select>
      )}
      <CombatButtons />
    </Turn>
  );
}

function CombatButtons({ row }: { row?: boolean }) {
  const buttons = [
    ...choices("begin_combat").map((option) => (
      <OptionButton key="begin" option={option} icon={Swords} size="large" terse />
    )),
    ...choices("end_combat").map((option) => (
      <EndButton key="end" option={option} proposed={untold().combat?.outcome} icon={Swords} />
    )),
  ];
  return row && buttons.length ? <div class="row untold-end">{buttons}</div> : buttons;
}

function Idle() {
  const { characters } = untold();
  const playing = Object.values(characters).some(({ mine, fate }) => mine && !fate);
  const mayAdd = isGm.value || settingIsOn("players_add_characters");
  return (
    <div class="row">
      <p class="muted grow">
        {playing || !mayAdd ? "Nothing to play just now." : "Or make a character from the cards."}
      </p>
      {!playing && mayAdd && canAct.value && (
        <Button icon={Hammer} onClick={() => openBuilder()}>
          Build a deck
        </Button>
      )}
      <CombatButtons />
    </div>
  );
}
