import { useSignal } from "@preact/signals";
import { Hammer } from "lucide-preact";
import type { Game } from "../games/game";
import { portraitUrl } from "../map/addresses";
import type { Command } from "../session/shapes";
import { canAct, send, settingIsOn, view } from "../session/store";
import { Button, Emblem } from "../ui";

/** For a player who has no character: those that wait at the table, then the ready-made ones. */
export function PickCharacter({ builder }: Pick<Game, "builder">) {
  const picking = useSignal(false);
  const { characters, templates } = view.value;
  const mayAdd = settingIsOn("players_add_characters");
  const cast = Object.entries(characters);
  const textOf = (name: string) =>
    Object.values(templates).find((each) => each.name === name)?.text;

  const taken = (name: string) => cast.some(([, each]) => each.name === name && each.owner);
  const waiting = cast
    .filter(([, { side, owner }]) => side === "party" && !owner)
    .map(([character, { name, portrait }]) => ({
      picture: portrait,
      key: character,
      name,
      text: textOf(name) ?? "Already at the table.",
      command: { type: "claim_character", character },
    }));
  const fresh = Object.entries(mayAdd ? templates : {})
    .filter(([, { name }]) => !cast.some(([, each]) => each.name === name && !each.owner))
    .map(([template, { name, text, picture }]) => ({
      picture,
      key: template,
      name,
      text,
      command: { type: "add_character", template, first: !taken(name) },
    }));
  const offers = [...waiting, ...fresh].sort(
    (a, b) => Number(taken(a.name)) - Number(taken(b.name)),
  );

  async function pick(command: Command) {
    picking.value = true;
    await send(command);
    picking.value = false;
  }

  return (
    <div class="pick">
      <h2>Who will you be?</h2>
      <p class="muted small">
        {offers.length
          ? "Pick one, or wait for the GM to give you a character."
          : "The GM will give you a character."}
      </p>
      {mayAdd && builder && (
        <Button class="pick-own" icon={Hammer} disabled={!canAct.value} onClick={builder.open}>
          {builder.label}
        </Button>
      )}
      <ul class="cast-cards">
        {offers.map(({ key, name, text, picture, command }) => (
          <li key={key} class="character" data-tone="party">
            <div class="character-head">
              <Emblem
                name={name}
                tone="party"
                picture={picture ? portraitUrl(picture) : undefined}
              />
              <h3>{name}</h3>
            </div>
            <p class="muted small grow">{text}</p>
            <Button
              variant={taken(name) ? "plain" : "primary"}
              disabled={!canAct.value || picking.value}
              onClick={() => pick(command)}
            >
              {taken(name) ? `Play another ${name}` : `Play ${name}`}
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}
