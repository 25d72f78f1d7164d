import type { Game } from "../games/game";
import { delayS, live, online, view } from "../session/store";
import { Notice } from "../ui";
import { OnAir } from "./delay";
import { Flourish } from "./Flourish";
import { JustNow, latest } from "./JustNow";
import { Spotlight } from "./Spotlight";

/** Hugs the top and bottom edges, and leaves the middle to whatever the stream shows. */
export function Overlay({ game }: { game: Game }) {
  if (live.value?.role !== "spectator") {
    return (
      <main class="overlay">
        <Notice tone="danger">
          This link opens a seat, and would show its secrets. The GM has the overlay’s own link
          under Invite, Stream.
        </Notice>
      </main>
    );
  }
  return (
    <main class="overlay">
      <h1 class="sr-only">{view.value.name}</h1>
      <div class="overlay-top">
        <section class="overlay-panel overlay-turns" aria-label="Turn order">
          <game.TurnBar />
        </section>
        {(delayS.value > 0 || !online.value) && <OnAir />}
      </div>
      <div class="overlay-bottom">
        {game.whoIsUp() && (
          <div class="overlay-panel">
            <Spotlight game={game} />
          </div>
        )}
        {latest.value.length > 0 && (
          <div class="overlay-panel overlay-news">
            <JustNow />
          </div>
        )}
      </div>
      <Flourish />
    </main>
  );
}
