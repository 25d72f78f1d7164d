import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../games/game";
import { aiming } from "../session/pointing";
import { AlignBar, DraftLines, Handles } from "./Aligner";
import {
  chart,
  cursor,
  doubtedTarget,
  draftGrid,
  placing,
  preview,
  standpoint,
  tokens,
  tool,
} from "./board";
import { Camera } from "./camera";
import { useFollowing } from "./following";
import { Ghosts, PlanArrows } from "./Ghosts";
import { middle, squareAt } from "./geometry";
import { Hints } from "./Hints";
import { Keyboard } from "./keyboard";
import { Layers } from "./Layers";
import { Cursor, Label, Pings } from "./Marks";
import { Picture } from "./Picture";
import { openPositions } from "./Positions";
import { Pointer } from "./pointer";
import { openMap } from "./shown";
import { Tokens } from "./Tokens";
import { Toolbar, ViewButtons } from "./Toolbar";
import { putDown } from "./walls/editor";
import { Shade } from "./walls/Shade";
import { Fittings } from "./walls/Walls";

/** The map itself, which fills the box that it is given. */
export function MapView({ game }: { game: Game }) {
  return <Board key={openMap.value} game={game} />;
}

function Board({ game }: { game: Game }) {
  const { name, columns, rows, picture, sight } = chart.value;
  const draft = draftGrid.value;
  const aligning = picture && draft ? { picture, draft } : null;
  const openList = () => openPositions(game);
  const { box, controls } = useControls(columns, rows, openList);
  const camera = () => controls.current?.camera;
  useFollowing(game, box, camera);
  const pointing = !!aiming.value || placing.value.length > 0;

  return (
    <section class="map" aria-label="Map" data-aims>
      <div
        ref={box}
        class="map-board"
        role="application"
        tabIndex={0}
        aria-label={`${name}. Arrows move the cursor, Enter acts, and L lists who is where.`}
        style={{ "--columns": columns, "--rows": rows }}
        data-tool={pointing ? "point" : tool.value}
        onKeyDown={(event) => controls.current?.keyboard.press(event)}
        onBlur={() => controls.current?.keyboard.drop()}
      >
        <div class="map-sheet" data-blank={!picture} data-aligning={!!aligning}>
          {picture && <Picture key={picture.id} picture={picture} />}
          {sight && !aligning && <Shade />}
        </div>
        <svg class="map-drawing" aria-hidden="true" data-blank={!picture}>
          <g>{aligning ? <DraftLines {...aligning} /> : <Layers />}</g>
          <g>{!aligning && <PlanArrows game={game} />}</g>
        </svg>
        <div class="map-pieces">
          {aligning ? <Handles /> : <Tokens game={game} />}
          {!aligning && <Ghosts game={game} />}
          {!aligning && <Fittings />}
          <Cursor />
          <Pings />
          <Label />
        </div>
      </div>
      {aligning ? <AlignBar {...aligning} /> : <Toolbar />}
      <ViewButtons camera={camera} openList={openList} />
      {!aligning && <Hints />}
    </section>
  );
}

function useControls(columns: number, rows: number, openList: () => void) {
  const box = useRef<HTMLDivElement>(null);
  const controls = useRef<{ camera: Camera; keyboard: Keyboard } | null>(null);

  useLayoutEffect(() => {
    if (!box.current) return;
    const lead = () => standpoint.peek() ?? tokens.peek().find(({ side }) => side === "party");
    const interest = () => {
      const token = lead();
      return token && middle(token);
    };
    const camera: Camera = new Camera(
      box.current,
      { columns, rows },
      interest,
      () => pointer.taken,
    );
    const pointer = new Pointer(box.current, camera);
    controls.current = { camera, keyboard: new Keyboard(camera, openList) };
    cursor.value = lead()?.at ?? squareAt(chart.peek(), [columns / 2, rows / 2]);
    return () => {
      pointer.close();
      camera.close();
      preview.value = {};
      putDown();
    };
  }, [columns, rows]);

  useSignalEffect(() => {
    if (!aiming.value) doubtedTarget.value = null;
  });

  return { box, controls };
}
