/** Plans on the map: where each would take whom, and what it would be aimed at. */
import "./ghosts.css";
import type { Game, Ghosts as Planned } from "../games/game";
import type { Square } from "../protocol/base.gen";
import { drafting } from "../session/drafting";
import { isLive, tokenOf } from "./board";
import { linePath, middle, type Spot, same, squareName, UNIT } from "./geometry";
import { pinned } from "./Marks";
import { Face } from "./Tokens";

const NONE: Planned = { moves: [], aims: [], notes: {} };
/** In squares, so that an arrow's head stays clear of the token that it points at. */
const SHORT_OF = 0.42;

const planned = (game: Game) => (isLive.value && game.ghosts?.()) || NONE;

export function PlanArrows({ game }: { game: Game }) {
  const { moves, aims } = planned(game);
  const centre = (id: string) => (at: Square) => middle({ at, size: tokenOf(id)?.size });
  return (
    <>
      {moves.map(({ by, character, path }, n) => {
        const kind = by === character ? "move" : "push";
        return <Arrow key={`move ${n}`} kind={kind} line={path.map(centre(character))} />;
      })}
      {aims.map(({ by, from, to, refused }, n) => {
        const line = [centre(by)(from), middle({ at: to })];
        return <Arrow key={`aim ${n}`} kind={refused ? "refused" : "aim"} line={line} />;
      })}
    </>
  );
}

function Arrow({ kind, line }: { kind: string; line: readonly Spot[] }) {
  const [from, to] = line.slice(-2);
  if (!from || !to || same(from, to)) return null;
  const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const back = ([x, y]: Spot, length: number, turn = 0): Spot => [
    x - length * Math.cos(heading + turn),
    y - length * Math.sin(heading + turn),
  ];
  const drawn = (spots: readonly Spot[]) => linePath(spots.map(([x, y]) => [UNIT * x, UNIT * y]));
  const tip = back(to, SHORT_OF);
  const shaft = drawn([...line.slice(0, -1), tip]);
  const head = drawn([back(tip, 0.28, 0.5), tip, back(tip, 0.28, -0.5)]);
  return (
    <g class="map-arrow" data-kind={kind}>
      <path d={shaft + head} />
      <path d={shaft} />
      <path d={head} />
    </g>
  );
}

/** Whoever is being drafted for can be dragged on from their ghost. */
export function Ghosts({ game }: { game: Game }) {
  const { moves, notes } = planned(game);
  const ends = new Map(moves.map(({ character, path }) => [character, path.at(-1)]));
  return [...new Set([...ends.keys(), ...Object.keys(notes)])].map((id) => {
    const [token, end] = [tokenOf(id), ends.get(id)];
    if (!token) return null;
    const goes = end && !same(end, token.at);
    const held = goes && drafting.value?.character === id;
    return (
      <div
        key={id}
        class="map-token map-ghost"
        role="img"
        aria-label={goes ? `Planned: ${token.name} at ${squareName(end)}` : undefined}
        aria-hidden={!goes}
        style={{ ...pinned(end ?? token.at), "--squares": token.size ?? 1 }}
        data-tone={token.side}
        data-ghost={held ? id : undefined}
        data-at={JSON.stringify(end)}
      >
        {goes && <Face token={token} />}
        {notes[id] && <span class="map-ghost-note" data-text={notes[id]} />}
      </div>
    );
  });
}
