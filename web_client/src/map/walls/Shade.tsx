/** Clear where the party sees, dim where it has been, and fading to black at the edge of that. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Outline } from "../../protocol/walls.gen";
import { isGm } from "../../session/store";
import { chart } from "../board";
import { fogPath, UNIT } from "../geometry";

const LONGEST_SIDE_PX = 2048;
const SQUARE_PX = 48;
const night = (alpha: number) => `rgb(16 18 24 / ${alpha})`;

const shapeOf = (outline: Outline) => new Path2D(outline.map((ring) => `M${ring}Z`).join(""));

export function Shade() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { columns, rows, fog, sight, dark } = chart.value;
  const gm = isGm.value;
  const px = Math.min(SQUARE_PX, Math.floor(LONGEST_SIDE_PX / Math.max(columns, rows)));

  function paint() {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    const feathered = (squares: Path2D, alpha: number, times: number) => {
      pen.save();
      Object.assign(pen, { fillStyle: night(alpha), shadowColor: night(1), shadowBlur: px * 0.6 });
      for (let time = 0; time < times; time++) pen.fill(squares);
      pen.restore();
    };
    pen.setTransform(px / UNIT, 0, 0, px / UNIT, 0, 0);
    pen.clearRect(0, 0, UNIT * columns, UNIT * rows);
    pen.fillStyle = night(gm ? 0.25 : 0.6);
    pen.fillRect(0, 0, UNIT * columns, UNIT * rows);
    if (gm) pen.fill(new Path2D(fogPath(fog)));
    else feathered(new Path2D(fogPath(fog)), 1, 6);
    pen.globalCompositeOperation = "destination-out";
    pen.fillStyle = night(1);
    const outlines = Object.values(sight?.outlines ?? {});
    for (const outline of outlines) pen.fill(shapeOf(outline), "evenodd");
    if (sight && outlines.length === 0) pen.fill(new Path2D(fogPath(sight.squares)));
    pen.globalCompositeOperation = "source-over";
    if (dark && sight && !gm) {
      const whole = (1n << BigInt(columns)) - 1n;
      const unlit = sight.squares.map((row) => (BigInt(`0x${row}`) ^ whole).toString(16));
      feathered(new Path2D(fogPath(unlit)), 0.3, 2);
    }
  }

  useLayoutEffect(() => {
    const listening = new AbortController();
    canvas.current?.addEventListener("contextrestored", paint, { signal: listening.signal });
    paint();
    return () => listening.abort();
  }, [fog, sight, dark, gm, px]);

  return <canvas ref={canvas} class="map-shade" width={columns * px} height={rows * px} />;
}
