import { useComputed } from "@preact/signals";
import { Crosshair, EyeOff, Play, VenetianMask } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Game } from "../games/game";
import { portraitUrl } from "../map/addresses";
import { tokenMenu } from "../map/tokenMenu";
import { aiming, selected } from "../session/pointing";
import type { CharacterView } from "../session/shapes";
import { presence, role, seat, view } from "../session/store";
import { Badge, Contained, Emblem, Menu } from "../ui";
import { characterMenu } from "./characterMenu";
import { narrow } from "./panes";

/** A character's card: what every game says of it, around what its own game says. */
export function CharacterFrame({ id, game }: { id: string; game: Game }) {
  const card = useRef<HTMLElement>(null);
  const character = useComputed(() => view.value.characters[id]).value;
  const up = useComputed(() => game.whoIsUp() === id).value;
  const chosen = useComputed(() => selected.value === id).value;
  const targetable = useComputed(() => !!aiming.value?.option.targets?.includes(id)).value;

  useEffect(() => {
    if ((chosen || up) && !narrow.peek()) card.current?.scrollIntoView({ block: "nearest" });
  }, [chosen, up]);

  if (!character) return null;
  const { name, side, hidden, alias, offstage, portrait } = character;
  const select = () => {
    selected.value = chosen ? null : id;
  };
  return (
    <article
      ref={card}
      class="character"
      aria-label={name}
      data-tone={side}
      data-up={up || undefined}
      data-chosen={chosen || undefined}
      data-offstage={offstage || undefined}
    >
      <div class="character-head">
        <Emblem name={name} tone={side} picture={portrait ? portraitUrl(portrait) : undefined} />
        <div class="grow">
          <h3>
            <button type="button" aria-pressed={chosen} onClick={select}>
              {name}
            </button>
          </h3>
          <p class="character-facts">
            <Player character={character} />
            {up && (
              <Badge tone="accent" icon={Play}>
                Up now
              </Badge>
            )}
            {hidden && (
              <Badge tone="secret" icon={EyeOff}>
                Hidden
              </Badge>
            )}
            {alias && (
              <Badge tone="secret" icon={VenetianMask}>
                Seen as {alias}
              </Badge>
            )}
          </p>
        </div>
        <CharacterMenu id={id} character={character} game={game} />
      </div>
      <Contained>
        <game.CharacterCard id={id} />
      </Contained>
      {targetable && (
        <button
          type="button"
          class="character-aim"
          aria-label={`Target ${name}`}
          data-aims
          onClick={() => aiming.value?.pick({ target: id })}
        >
          <Crosshair aria-hidden />
        </button>
      )}
    </article>
  );
}

function CharacterMenu(props: { id: string; character: CharacterView; game: Game }) {
  const { id, character, game } = props;
  const items = [
    ...(game.characterMenu?.(id) ?? []),
    ...tokenMenu(id, character),
    ...characterMenu(id, character),
  ];
  return <Menu label={`${character.name}: menu`} size="small" items={items} />;
}

function Player({ character: { owner, lent_to, side } }: { character: CharacterView }) {
  const { seats } = view.value;
  const player = lent_to ?? owner;
  if (!player) return side === "party" ? <span>No player yet</span> : null;
  const mine = player === seat.value;
  const away =
    role.value !== "spectator" && presence.value && !presence.value.seats.includes(player);
  return (
    <span>
      {lent_to
        ? `Lent to ${mine ? "you" : seats[player]?.name}`
        : mine
          ? "You"
          : seats[player]?.name}
      {away && !mine && " · away"}
    </span>
  );
}
