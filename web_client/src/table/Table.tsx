import "./table.css";
import "./slim.css";
import { computed, useSignal } from "@preact/signals";
import { RotateCw } from "lucide-preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import type { Game } from "../games/game";
import { GAMES } from "../games/registry";
import { Presented } from "../notes/lazy";
import { route } from "../session/route";
import { access, live, view } from "../session/store";
import { SpectatorScreen } from "../spectator/lazy";
import { Button, closeDialogs, DialogHost, Empty, glossary } from "../ui";
import { giveCues } from "./cues";
import { Screen } from "./Screen";
import { listenForShortcuts } from "./shortcuts";

/** A joined table, once its game's code has come. */
export function Table() {
  const game = useSignal<Game | "loading" | "missing">("loading");

  useEffect(() => {
    const loading = GAMES[access.value?.game ?? ""]?.load() ?? Promise.reject();
    loading.then(
      (loaded) => {
        glossary.value = loaded.game.glossary;
        game.value = loaded.game;
      },
      () => {
        game.value = "missing";
      },
    );
  }, []);

  if (game.value === "loading") return null;
  if (game.value !== "missing") return <Seated game={game.value} />;
  return (
    <Empty title="This game’s screens did not load">
      <Button icon={RotateCw} onClick={() => location.reload()}>
        Reload
      </Button>
    </Empty>
  );
}

const watching = computed(() => live.value?.role === "spectator" || route.value.has("overlay"));
const presented = computed(() => !route.value.has("overlay") && view.value.presented);
const ownRole = computed(() => live.value?.role);

function Seated({ game }: { game: Game }) {
  useLayoutEffect(() => giveCues(game), [game]);
  useLayoutEffect(listenForShortcuts, []);
  // What a GM had open must not stay on a player's screen.
  useLayoutEffect(() => ownRole.subscribe(closeDialogs), []);
  return (
    <>
      {watching.value ? <SpectatorScreen game={game} /> : <Screen game={game} />}
      {presented.value && <Presented note={presented.value} />}
      <DialogHost />
    </>
  );
}
