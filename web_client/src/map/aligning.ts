/** Lining a grid up by eye. One handle slides it, and the other stretches it about the first. */
import { computed, signal } from "@preact/signals";
import type { Grid, PictureView } from "../protocol/maps.gen";
import { view } from "../session/store";
import { chart, draft, draftGrid } from "./board";
import type { Spot } from "./geometry";
import type { Gesture } from "./gestures";
import { preparing } from "./shown";

export const SMALLEST_SQUARE_PX = 8;

/** How many squares apart the handles are, across and down alike. */
const span = signal(1);

/** The draft's corner is where its first handle is. */
export function startAligning(map: string): void {
  const { picture, columns, rows } = view.value.atlas.maps[map] ?? {};
  if (!picture || !columns || !rows) return;
  const { square_px, left_px, top_px } = picture.grid;
  span.value = Math.max(1, Math.round(Math.min(columns, rows) / 2));
  const inset = (squares: number) => square_px * Math.floor((squares - span.value) / 2);
  preparing.value = map;
  const grid = { square_px, left_px: left_px + inset(columns), top_px: top_px + inset(rows) };
  draft.value = { map, grid };
}

/** From the picture's pixels to the squares that the map still has. */
export function spotOf({ grid }: PictureView, x: number, y: number): Spot {
  return [(x - grid.left_px) / grid.square_px, (y - grid.top_px) / grid.square_px];
}

export const handles = computed(() => {
  const [{ picture }, grid] = [chart.value, draftGrid.value];
  if (!picture || !grid) return {};
  const at = (px: number) => spotOf(picture, grid.left_px + px, grid.top_px + px);
  return { slide: at(0), stretch: at(span.value * grid.square_px) };
});

export function stopAligning(): void {
  draft.value = null;
}

export function changeDraft(changes: Partial<Grid>): void {
  if (draft.value) draft.value = { ...draft.value, grid: { ...draft.value.grid, ...changes } };
}

export function grabbedHandle(handle: string | undefined): Gesture | null {
  const [grid, held] = [chart.value.picture?.grid, draftGrid.value];
  if (!handle || !grid || !held) return null;
  return {
    moveTo([across, down]) {
      const [x, y] = [grid.left_px + across * grid.square_px, grid.top_px + down * grid.square_px];
      const stretched = (x - held.left_px + y - held.top_px) / 2 / span.value;
      if (handle === "slide") changeDraft({ left_px: x, top_px: y });
      else changeDraft({ square_px: Math.max(SMALLEST_SQUARE_PX, stretched) });
      return {};
    },
  };
}
