/** Pan and zoom. Each frame sets three CSS variables, and nothing is rendered again. */
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import type { MapView } from "../protocol/maps.gen";
import type { Spot } from "./geometry";

const WIDEST_SQUARE_PX = 320;
const SMALLEST_TO_PLAY_PX = 28;
const SMALLEST_TO_WATCH_PX = 22;
const CLOSE_UP_PX = 40;
const NAMES_FROM_PX = 56;
const MARGIN_PX = 12;
/** The tools lie over this much of the top of the box. */
const TOOLS_PX = 54;
const EDGE_PX = 20;
const CREEP_PX = 4;

/** A trackpad's two fingers scroll, where a mouse's wheel and a pinch zoom. */
function scrolls(event: WheelEvent & { wheelDeltaY?: number }): boolean {
  const notches = event.wheelDeltaY ?? 0;
  const fine = notches === -3 * event.deltaY && notches % 120 !== 0;
  return !event.ctrlKey && (event.deltaX !== 0 || fine);
}

export class Camera {
  private readonly zoom = zoom<HTMLElement, unknown>();
  private readonly selection;
  private readonly watcher = new ResizeObserver(() => this.resized());
  private readonly listening = new AbortController();
  private size: Spot = [0, 0];
  private steered = false;
  private revealed: Spot | undefined;

  constructor(
    private readonly box: HTMLElement,
    private readonly map: Pick<MapView, "columns" | "rows">,
    private readonly interest: () => Spot | undefined,
    isTaken: () => boolean,
  ) {
    this.selection = select(box);
    this.zoom
      .filter((event) => (event.type === "wheel" ? !scrolls(event) : !isTaken()))
      .constrain((transform) => this.keptInSight(transform))
      .on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
        this.steered ||= !!sourceEvent;
        for (const name of ["x", "y", "k"] as const) {
          box.style.setProperty(`--${name}`, `${transform[name]}`);
        }
        box.dataset.far = `${transform.k < NAMES_FROM_PX}`;
      });
    this.selection.call(this.zoom).on("dblclick.zoom", null);
    const { signal } = this.listening;
    box.addEventListener("wheel", (event) => this.scroll(event), { passive: false, signal });
    this.watcher.observe(box);
    this.resized();
  }

  close(): void {
    this.watcher.disconnect();
    this.listening.abort();
    this.selection.on(".zoom", null);
  }

  spotUnder({ clientX, clientY }: MouseEvent): Spot {
    const { left, top } = this.box.getBoundingClientRect();
    return zoomTransform(this.box).invert([clientX - left, clientY - top]);
  }

  zoomBy(factor: number): void {
    this.steered = true;
    this.zoom.scaleBy(this.selection, factor);
  }

  /** Shows the whole map. */
  fit(): void {
    this.steered = true;
    this.centre([this.map.columns / 2, this.map.rows / 2], this.fittingPx());
  }

  /** Pans a little if the pointer is at the box's edge, and says whether it was. */
  creep({ clientX, clientY }: MouseEvent): boolean {
    const { left, top, right, bottom } = this.box.getBoundingClientRect();
    const push = (px: number, low: number, high: number) =>
      (CREEP_PX * (Number(px < low + EDGE_PX) - Number(px > high - EDGE_PX))) /
      zoomTransform(this.box).k;
    const [across, down] = [push(clientX, left, right), push(clientY, top, bottom)];
    if (across || down) this.zoom.translateBy(this.selection, across, down);
    return !!(across || down);
  }

  /** Pans no more than it takes to bring a spot into sight. */
  reveal(spot: Spot): void {
    this.revealed = spot;
    const transform = zoomTransform(this.box);
    const [x, y] = transform.apply([...spot]);
    const inside = (px: number, side: number, clearPx = 0) => {
      const margin = Math.min(1.5 * transform.k, side / 2);
      const first = Math.min(Math.max(margin, clearPx), side / 2);
      return (Math.max(first, Math.min(px, side - margin)) - px) / transform.k;
    };
    const down = inside(y, this.size[1], TOOLS_PX + transform.k / 2);
    this.zoom.translateBy(this.selection, inside(x, this.size[0]), down);
  }

  /** Draws back until the spots are all in sight, unless the viewer has taken the camera. */
  takeIn(...spots: Spot[]): void {
    this.resized(); // the actions may have grown since the last frame
    if (this.steered || spots.every((spot) => this.shows(spot))) return;
    const along = (axis: 0 | 1) => {
      const places = spots.map((spot) => spot[axis]);
      const [low, high] = [Math.min(...places), Math.max(...places)];
      return { middle: (low + high) / 2, fittingPx: this.size[axis] / (high - low + 3) };
    };
    const [across, down] = [along(0), along(1)];
    const squarePx = Math.min(across.fittingPx, down.fittingPx, CLOSE_UP_PX);
    if (squarePx < SMALLEST_TO_WATCH_PX) return;
    // No blank is shown below the map while some of it is out of sight above.
    const lowest = this.map.rows - this.size[1] / 2 / squarePx;
    const highest = (this.size[1] / 2 - TOOLS_PX) / squarePx;
    this.centre([across.middle, Math.min(down.middle, Math.max(lowest, highest))], squarePx);
  }

  private shows(spot: Spot): boolean {
    const transform = zoomTransform(this.box);
    const [[x, y], half] = [transform.apply([...spot]), transform.k / 2];
    return x >= half && y >= half && x + half <= this.size[0] && y + half <= this.size[1];
  }

  /** A map too large to play at full view opens round the spot of interest. */
  private frame(): void {
    const [interest, fitting] = [this.interest(), this.fittingPx()];
    const squarePx = interest && fitting < SMALLEST_TO_PLAY_PX ? CLOSE_UP_PX : fitting;
    const along = (axis: 0 | 1, squares: number) => {
      const half = this.size[axis] / 2 / squarePx;
      if (!interest || 2 * half >= squares) return squares / 2;
      return Math.max(half, Math.min(interest[axis], squares - half));
    };
    // Spare height is left below the map, which is where the actions grow.
    const underTools = (this.size[1] / 2 - TOOLS_PX) / squarePx;
    const down = Math.max(along(1, this.map.rows), underTools);
    this.centre([along(0, this.map.columns), down], squarePx);
  }

  private centre([x, y]: Spot, squarePx: number): void {
    const middle = zoomIdentity.translate(this.size[0] / 2, this.size[1] / 2);
    this.zoom.transform(this.selection, middle.scale(squarePx).translate(-x, -y));
  }

  private fittingPx(): number {
    const [width, height] = [this.size[0] - 2 * MARGIN_PX, this.size[1] - 2 * MARGIN_PX];
    return Math.max(0.5, Math.min(width / this.map.columns, height / this.map.rows, 120));
  }

  private resized(): void {
    const { clientWidth, clientHeight } = this.box;
    const first = this.size[0] === 0;
    if (clientWidth === 0 || clientHeight === 0) return;
    const widthChanged = clientWidth !== this.size[0];
    const watched = this.revealed && this.shows(this.revealed) ? this.revealed : undefined;
    this.size = [clientWidth, clientHeight];
    this.zoom.scaleExtent([this.fittingPx() / 2, WIDEST_SQUARE_PX]);
    // The actions below change height all through play, and the map must not swim with them.
    if (first || (widthChanged && !this.steered)) this.frame();
    // Yet they must not grow over the token that they are for.
    else if (watched && !this.shows(watched)) this.reveal(watched);
  }

  private scroll(event: WheelEvent): void {
    event.preventDefault();
    if (!scrolls(event)) return;
    const { k } = zoomTransform(this.box);
    this.steered = true;
    this.zoom.translateBy(this.selection, -event.deltaX / k, -event.deltaY / k);
  }

  /** Some of the map always reaches the middle of the box, so it cannot be lost. */
  private keptInSight({ x, y, k }: typeof zoomIdentity) {
    const held = (px: number, side: number, squares: number) =>
      Math.max(side / 2 - squares * k, Math.min(px, side / 2));
    const [width, height] = this.size;
    return zoomIdentity
      .translate(held(x, width, this.map.columns), held(y, height, this.map.rows))
      .scale(k);
  }
}
