import { useSignal } from "@preact/signals";
import { Move, Scaling } from "lucide-preact";
import type { Grid, PictureView } from "../protocol/maps.gen";
import { send } from "../session/store";
import { Button, Field, submits } from "../ui";
import { changeDraft, handles, SMALLEST_SQUARE_PX, spotOf, stopAligning } from "./aligning";
import { draftGrid } from "./board";
import { UNIT } from "./geometry";
import { pinned } from "./Marks";
import { openMap } from "./shown";

interface Props {
  picture: PictureView;
  draft: Grid;
}

const MOST_SQUARES = 200;
const modulo = (value: number, size: number) => ((value % size) + size) % size;

export function DraftLines({ picture, draft }: Props) {
  const { width_px, height_px } = picture;
  const at = (x: number, y: number) => spotOf(picture, x, y).map((squares) => UNIT * squares);
  const lines = (corner_px: number, side_px: number) => {
    const first = modulo(corner_px, draft.square_px);
    const length = Math.floor((side_px - first) / draft.square_px) + 1;
    return Array.from({ length }, (_, n) => first + n * draft.square_px);
  };
  const path = [
    ...lines(draft.left_px, width_px).map((x) => `M${at(x, 0)}L${at(x, height_px)}`),
    ...lines(draft.top_px, height_px).map((y) => `M${at(0, y)}L${at(width_px, y)}`),
  ];
  return <path class="map-draft" d={path.join("")} />;
}

export function Handles() {
  return Object.entries(handles.value).map(([name, spot]) => (
    <span key={name} class="map-handle" data-handle={name} style={pinned(spot)}>
      {name === "slide" ? <Move aria-hidden /> : <Scaling aria-hidden />}
    </span>
  ));
}

export function AlignBar({ picture, draft }: Props) {
  async function save() {
    const answer = await send({ type: "align_map", map: openMap.value, grid: draftGrid.value });
    if (answer.type === "done") stopAligning();
  }
  // Typed numbers count from the picture's corner, wherever the handles are.
  const nearCorner = (px: number) =>
    modulo(px + draft.square_px / 2, draft.square_px) - draft.square_px / 2;
  function setColumns(columns: number) {
    const square_px = picture.width_px / columns;
    const kept = (px: number) =>
      nearCorner(px) + square_px * Math.round((px - nearCorner(px)) / square_px);
    changeDraft({ square_px, left_px: kept(draft.left_px), top_px: kept(draft.top_px) });
  }
  const shift = (side: "left_px" | "top_px") => (px: number) =>
    changeDraft({ [side]: draft[side] - nearCorner(draft[side]) + px });

  return (
    <form class="map-card map-align" aria-label="Line up the grid" onSubmit={submits(save)}>
      <p class="small">
        Drag <Move aria-label="the first handle" role="img" /> onto a corner of the picture’s grid,
        then <Scaling aria-label="the second" role="img" /> until the lines agree.
      </p>
      <Amount
        label="Squares across"
        value={picture.width_px / draft.square_px}
        set={setColumns}
        min={1}
        max={Math.min(MOST_SQUARES, Math.floor(picture.width_px / SMALLEST_SQUARE_PX))}
      />
      <Amount label="Shift right" value={nearCorner(draft.left_px)} set={shift("left_px")} />
      <Amount label="Shift down" value={nearCorner(draft.top_px)} set={shift("top_px")} />
      <div class="row">
        <Button onClick={stopAligning}>Cancel</Button>
        <Button type="submit" variant="primary">
          Save the grid
        </Button>
      </div>
    </form>
  );
}

interface AmountProps {
  label: string;
  value: number;
  set: (amount: number) => void;
  min?: number;
  max?: number;
}

function Amount({ label, value, set, ...range }: AmountProps) {
  // What is typed stays until it is taken, or the handles change the value.
  const typed = useSignal<{ text: string; over: number } | null>(null);
  return (
    <Field label={label}>
      <input
        type="number"
        step="any"
        required
        {...range}
        value={typed.value?.over === value ? typed.value.text : Number(value.toFixed(2))}
        onInput={({ currentTarget: field }) => {
          typed.value = { text: field.value, over: value };
        }}
        onChange={({ currentTarget: field }) => {
          if (!field.reportValidity()) return;
          typed.value = null;
          set(field.valueAsNumber);
        }}
      />
    </Field>
  );
}
