import { History } from "lucide-preact";
import type { Game } from "../games/game";
import { openHistory } from "../history/lazy";
import { lens } from "../session/store";
import { Button } from "../ui";
import { OnAir } from "./delay";
import { JustNow } from "./JustNow";
import { Spotlight } from "./Spotlight";

/** Answers at a glance who is up and what just happened. The game's own turn bar follows. */
export function Marquee({ game }: { game: Game }) {
  return (
    <>
      <div class="marquee">
        <Spotlight game={game} />
        <JustNow />
        {!lens.value && (
          <div class="marquee-status">
            <OnAir />
            <Button size="small" variant="quiet" icon={History} onClick={openHistory}>
              Catch up
            </Button>
          </div>
        )}
      </div>
      <div class="marquee-turns">
        <game.TurnBar />
      </div>
    </>
  );
}
