import { computed } from "@preact/signals";
import { Check, EyeOff, X } from "lucide-preact";
import type { Game } from "../games/game";
import type { Lasting } from "../protocol/views.gen";
import { aiming, areaShown, selected } from "../session/pointing";
import { isGm } from "../session/store";
import { Emblem } from "../ui";
import { chanceOn } from "../ui/odds";
import { portraitUrl } from "./addresses";
import { chart, isLive, preview, type Token, tokens } from "./board";
import { same, squareName } from "./geometry";
import { pinned } from "./Marks";
import { actorOf } from "./moves";

const CONDITIONS_SHOWN = 3;

/** How a token stands, for its marks, its label and the list of positions. */
export function standing(token: Token, game: Game) {
  const marks = game.tokenMarks?.(token.id);
  const { acted = false, down = false, health } = marks ?? {};
  // These two have marks of their own.
  const named = marks?.conditions.filter((name) => !/^(hidden|down)$/i.test(name)) ?? [];
  const { lasting = [] } = token;
  const conditions: Partial<Lasting>[] = [
    ...named
      .filter((name) => lasting.every((each) => each.name !== name))
      .map((name) => ({ name })),
    ...lasting,
  ];
  const up = game.whoIsUp() === token.id;
  const unseen = !!token.hidden || (!!token.secret && isLive.value);
  const words = [
    up && "up now",
    acted && !up && "has acted",
    down && "down",
    !down && health && health.share < 1 && health.words,
    unseen && (token.hidden ? "hidden" : chart.value.vision ? "out of sight" : "in fog"),
    chart.value.dark && !!token.light_ft && "carries a light",
    ...conditions.map(({ name, lasts }) => (lasts ? `${name} ${lasts}` : name)),
  ];
  return {
    up,
    acted: acted && !up,
    down,
    unseen,
    conditions,
    health,
    words: words.filter(Boolean),
  };
}

export function Tokens({ game }: { game: Game }) {
  const all = tokens.value;
  return (
    <>
      {all.map((token) => {
        const sharing = all.filter(({ at, size }) => same(at, token.at) && size === token.size);
        const place = { nth: sharing.indexOf(token), of: sharing.length };
        return <Piece key={token.id} token={token} game={game} {...place} />;
      })}
      <Carried />
    </>
  );
}

const carriedId = computed(() => preview.value.carried?.token.id);

function Piece({ token, game, nth, of }: { token: Token; game: Game; nth: number; of: number }) {
  const { id, name, at, size, side, mine } = token;
  const { up, acted, down, unseen, conditions, health, words } = standing(token, game);
  const aimed = aiming.value?.option;
  const inRange = (aimed?.area ? areaShown.value?.caught : aimed?.targets)?.includes(id);
  const chance = inRange && chanceOn(aiming.value?.odds ?? null, id);
  // Those who share a square stand in a ring inside it.
  const angle = (2 * Math.PI * nth) / of + Math.PI * 1.25;
  const ring = of > 1 ? { "--across": Math.cos(angle), "--down": Math.sin(angle) } : {};
  return (
    <div
      class="map-token"
      role="img"
      aria-label={[
        name,
        squareName(at),
        ...words,
        ...(inRange ? [aimed?.area ? "caught" : "in range"] : []),
      ].join(", ")}
      title={[name, ...words].join(" · ")}
      style={{ ...pinned(at), "--squares": size ?? 1, ...ring }}
      data-token={id}
      data-tone={side}
      data-mine={mine || undefined}
      data-own={(mine && !isGm.value) || undefined}
      data-shares={of > 1 || undefined}
      data-up={up || undefined}
      data-spent={acted || down || undefined}
      data-unseen={unseen || undefined}
      data-chosen={selected.value === id || undefined}
      data-lifted={carriedId.value === id || undefined}
      data-in-range={actorOf(aimed) === id && !inRange ? undefined : inRange}
    >
      <Face token={token} />
      {down && <X class="map-token-down" />}
      {acted && !down && <Check class="map-token-badge" />}
      {unseen && <EyeOff class="map-token-badge map-token-unseen" />}
      <span class="map-token-conditions">
        {conditions.slice(0, CONDITIONS_SHOWN).map(({ name = "", left }) => (
          <span key={name} data-text={`${name.slice(0, 2)}${left || ""}`} />
        ))}
        {conditions.length > CONDITIONS_SHOWN && <span data-text="+" />}
      </span>
      {health && !down && (
        <span
          class="map-token-health"
          style={{ "--share": health.share }}
          data-low={health.share <= 0.5 || undefined}
          data-rough={health.rough}
        />
      )}
      {chance && <span class="map-token-chance" data-text={chance} />}
      <span class="map-token-name" data-text={name} />
    </div>
  );
}

export function Face({ token }: { token: Pick<Token, "name" | "side" | "portrait"> }) {
  const { name, side, portrait } = token;
  return <Emblem name={name} tone={side} picture={portrait ? portraitUrl(portrait) : undefined} />;
}

function Carried() {
  const { carried } = preview.value;
  if (!carried) return null;
  const { token, to } = carried;
  const place = { ...pinned(to), "--squares": token.size ?? 1 };
  return (
    <div class="map-token map-token-carried" data-tone={token.side} style={place}>
      <Face token={token} />
    </div>
  );
}
