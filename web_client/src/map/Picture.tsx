import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { PictureView } from "../protocol/maps.gen";
import { tileUrl } from "./addresses";
import { fetchImage } from "./fetching";

const RETRY_MS = 2000;
const LONGEST_RETRY_MS = 30_000;

/** Tiles go onto one canvas, so there are no seams, and an old one stays until the new has come. */
export function Picture({ picture }: { picture: PictureView }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const wanted = useRef<readonly string[]>([]);
  const { id, width_px, height_px, tile_px, tiles, grid } = picture;

  async function draw(number: number, name: string, waitMs = RETRY_MS) {
    const across = Math.ceil(width_px / tile_px);
    const [x, y] = [tile_px * (number % across), tile_px * Math.floor(number / across)];
    const pen = () => (wanted.current[number] === name ? canvas.current?.getContext("2d") : null);
    if (!name) return pen()?.clearRect(x, y, tile_px, tile_px);
    const image = await fetchImage(tileUrl(id, name), pen);
    if (image) pen()?.drawImage(image, x, y);
    else if (pen()) {
      setTimeout(() => draw(number, name, Math.min(2 * waitMs, LONGEST_RETRY_MS)), waitMs);
    }
  }

  useEffect(() => {
    const drawn = wanted.current;
    wanted.current = tiles;
    for (const [number, name] of tiles.entries()) if (name !== drawn[number]) draw(number, name);
  }, [tiles]);

  // A restart of the browser's GPU process wipes the canvas.
  useLayoutEffect(() => {
    const redraw = () => {
      for (const [number, name] of wanted.current.entries()) draw(number, name);
    };
    const element = canvas.current;
    element?.addEventListener("contextrestored", redraw);
    return () => element?.removeEventListener("contextrestored", redraw);
  }, []);

  const lie = { "--square": grid.square_px, "--left": grid.left_px, "--top": grid.top_px };
  return (
    <canvas ref={canvas} class="map-picture" width={width_px} height={height_px} style={lie} />
  );
}
