/** The map by keyboard: the arrows move a cursor, and Enter stands for both press and release. */

import type { Square } from "../protocol/base.gen";
import { aimArea, selected } from "../session/pointing";
import { announce } from "../ui";
import {
  chart,
  chosenTool,
  cursor,
  offers,
  placing,
  preview,
  standpoint,
  type Token,
  type Tool,
  tokens,
  tokensAt,
} from "./board";
import type { Camera } from "./camera";
import { holds, middle, squareAt, squareName } from "./geometry";
import { finish, type Gesture, gestureFrom, ping, tap } from "./gestures";
import { bearing, feetBetween } from "./measuring";
import { doorBeside, doorWords, swing } from "./walls/doors";
import { anchor, picked, putDown } from "./walls/editor";

const ARROWS: Record<string, Square> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const STRIDE = 5;
export const TOOL_KEYS: Record<Tool, string> = {
  move: "M",
  ruler: "R",
  ping: "X",
  fog: "F",
  draw: "D",
  walls: "W",
};

function ground(at: Square): string | undefined {
  const { fog, sight } = chart.value;
  if (holds(fog, at)) return sight ? "unexplored" : "fog";
  return sight && !holds(sight.squares, at) ? "out of sight" : undefined;
}

export class Keyboard {
  private gesture: Gesture | null = null;
  private visited: string | null = null;

  constructor(
    private readonly camera: Camera,
    private readonly openList: () => void,
  ) {}

  press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey) return;
    const action = this.actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  drop(): void {
    if (this.gesture) preview.value = {};
    this.gesture = null;
  }

  private actionOf({ key, shiftKey, altKey }: KeyboardEvent): (() => void) | undefined {
    const arrow = ARROWS[key];
    if (arrow) {
      const [[column, row], steps] = [cursor.value, shiftKey ? STRIDE : 1];
      return () => {
        this.visited = null;
        this.goTo([column + steps * arrow[0], row + steps * arrow[1]], altKey);
      };
    }
    const actions: Record<string, () => void> = {
      Enter: () => this.enter(),
      " ": () => this.enter(),
      Escape: () => this.escape(),
      ".": () => this.visit(1),
      ",": () => this.visit(-1),
      "+": () => this.camera.zoomBy(1.4),
      "=": () => this.camera.zoomBy(1.4),
      "-": () => this.camera.zoomBy(1 / 1.4),
      "0": () => this.camera.fit(),
      l: this.openList,
      o: () => swing(doorBeside(cursor.value)),
      x: () => ping(cursor.value),
    };
    const tool = (Object.keys(TOOL_KEYS) as Tool[]).find((t) => TOOL_KEYS[t] === key.toUpperCase());
    const chosen = tool && offers(tool) ? () => this.choose(tool) : undefined;
    return actions[key.length === 1 ? key.toLowerCase() : key] ?? chosen;
  }

  private choose(tool: Tool): void {
    this.drop();
    chosenTool.value = tool;
    announce(`${tool} tool`);
  }

  private async goTo(square: Square, freely = false): Promise<void> {
    const at = squareAt(chart.value, square);
    cursor.value = at;
    aimArea({ to: at });
    this.camera.reveal(middle({ at }));
    if (this.gesture) preview.value = this.gesture.moveTo(middle({ at }), freely);
    const current = this.tokenHere();
    const others = tokensAt(at).filter((token) => token !== current);
    const beside = others.length > 0 && `with ${others.map(({ name }) => name).join(", ")}`;
    if (!this.gesture) {
      const label = current && beside ? { at: middle(current), text: current.name } : undefined;
      preview.value = label ? { label } : {};
    }
    const [from, door] = [standpoint.value, chart.value.vision && doorBeside(at)];
    const measure = this.gesture
      ? await preview.value.words
      : from && bearing(await feetBetween({ ...from, id: undefined }, { at }), from, { at });
    if (cursor.value !== at) return;
    const parts = [
      squareName(at),
      current?.name,
      beside,
      ground(at),
      door && `beside a ${doorWords(door).toLowerCase()}`,
      measure,
    ];
    announce(parts.filter(Boolean).join(", "));
  }

  /** Goes to the next token, or the one before. */
  private visit(step: number): void {
    const all = tokens.value;
    const here = all.findIndex(({ id }) => id === this.tokenHere()?.id);
    const next = all.at(here < 0 ? Math.min(step, 0) : (here + step) % all.length);
    if (!next) return;
    this.visited = next.id;
    this.goTo(next.at);
  }

  /** Of several on one square: the last visited, else of the smallest the selected or one's own. */
  private tokenHere(): Token | undefined {
    const here = tokensAt(cursor.value);
    const top = here.filter(({ size }) => size === here.at(-1)?.size);
    return (
      here.find(({ id }) => id === this.visited) ??
      top.find(({ id }) => id === selected.value) ??
      top.find(({ mine }) => mine) ??
      top.at(-1)
    );
  }

  private enter(): void {
    const spot = middle({ at: cursor.value });
    if (this.gesture) {
      finish(this.gesture);
      this.gesture = null;
      return;
    }
    const token = this.tokenHere();
    this.gesture = gestureFrom(spot, token);
    preview.value = this.gesture?.moveTo(spot, false) ?? {};
    if (!this.gesture) tap(spot, token);
    else {
      const begun = preview.value.carried ? `Holding ${token?.name}` : "Begun";
      announce(`${begun}. Use the arrows, then Enter. Escape cancels.`);
    }
  }

  private escape(): void {
    const busy =
      this.gesture ||
      anchor.value ||
      picked.value ||
      placing.value.length > 0 ||
      Object.keys(preview.value).length > 0;
    if (!busy) chosenTool.value = "move";
    this.gesture = null;
    preview.value = {};
    placing.value = [];
    putDown();
  }
}
