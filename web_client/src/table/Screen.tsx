import { computed, useComputed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../games/game";
import { MapView } from "../map/lazy";
import { mapShown } from "../map/shown";
import { ClueOffer } from "../notes/lazy";
import { Backdrop } from "../scenes/Backdrop";
import { drafting } from "../session/drafting";
import { squareWanted, targetWanted } from "../session/pointing";
import { canAct, isGm, lens, online, role, view } from "../session/store";
import { Tactician } from "../tactics/lazy";
import { Contained, useKeptFocus } from "../ui";
import { Call } from "../ui/Call";
import { Banners } from "./Banners";
import { Cast } from "./Cast";
import { callWhenOutOfSight, watchDock } from "./calling";
import { narrow, pane } from "./panes";
import { Side } from "./Side";
import { TopBar } from "./TopBar";

const cluesWait = computed(() => !!view.value.clues && !lens.value);

export function Screen({ game }: { game: Game }) {
  const called = useComputed(
    () => narrow.value && canAct.value && !!(game.waitsOnMe() || drafting.value),
  ).value;
  useLayoutEffect(() => callWhenOutOfSight(game), [game]);
  return (
    <div class="screen" data-role={role.value} data-offline={!online.value || undefined}>
      <TopBar />
      <Banners />
      {!narrow.value && <Call />}
      <main class="screen-main">
        <div
          class="play"
          data-mapped={mapShown.value || undefined}
          hidden={narrow.value && pane.value !== "play"}
        >
          <section
            class={called && mapShown.value ? "turn-bar turn-bar-brief" : "turn-bar"}
            aria-label="Turn order"
          >
            <Contained>
              <game.TurnBar />
            </Contained>
          </section>
          {!mapShown.value && <Backdrop />}
          <div class={mapShown.value ? "stage stage-mapped" : "stage"}>
            {mapShown.value && <MapBox game={game} called={called} />}
            {role.value !== "spectator" && <Dock game={game} />}
            <Cast game={game} />
          </div>
        </div>
        {narrow.value && <Call />}
        <Side game={game} />
      </main>
    </div>
  );
}

function MapBox({ game, called }: { game: Game; called: boolean }) {
  const box = useRef<HTMLDivElement>(null);
  const wanted = squareWanted.value || targetWanted.value;
  // A phone has just room for the map with the first moves below it.
  useLayoutEffect(() => {
    if (narrow.peek() && (wanted || called)) box.current?.scrollIntoView({ block: "start" });
  }, [wanted, called]);
  return (
    <div ref={box} class="stage-map">
      <MapView game={game} />
    </div>
  );
}

function Dock({ game }: { game: Game }) {
  const dock = useKeptFocus<HTMLElement>();
  useLayoutEffect(() => watchDock(dock.current), [dock]);
  return (
    <section ref={dock} class="dock" aria-label="Actions" tabIndex={-1}>
      {cluesWait.value && <ClueOffer />}
      {isGm.value && canAct.value && <Tactician game={game} />}
      <Contained>
        <game.Actions />
      </Contained>
    </section>
  );
}
