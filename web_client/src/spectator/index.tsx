import type { ComponentChildren } from "preact";
import type { Game } from "../games/game";

/** A spectator's whole page. `children` is the ordinary table screen, to wrap or to replace. */
export function SpectatorScreen({ children }: { game: Game; children: ComponentChildren }) {
  return <>{children}</>;
}
