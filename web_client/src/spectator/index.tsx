import "./overlay.css";
import "./spectator.css";
import { useMemo } from "preact/hooks";
import type { Game } from "../games/game";
import { route } from "../session/route";
import { Screen } from "../table/Screen";
import { Flourish } from "./Flourish";
import { Marquee } from "./Marquee";
import { Overlay } from "./Overlay";

/** A spectator's whole page: the table screen under a marquee, or the overlay for a stream. */
export function SpectatorScreen({ game }: { game: Game }) {
  const billed = useMemo(() => ({ ...game, TurnBar: () => <Marquee game={game} /> }), [game]);
  if (route.value.has("overlay")) return <Overlay game={game} />;
  return (
    <div class="watch">
      <Screen game={billed} />
      <Flourish />
    </div>
  );
}
