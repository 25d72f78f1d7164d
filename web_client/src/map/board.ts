/** The open map, and what this viewer is doing on it. */
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Square } from "../protocol/base.gen";
import type { Grid, MapView } from "../protocol/maps.gen";
import { selected } from "../session/pointing";
import { preference } from "../session/preferences";
import type { CharacterView } from "../session/shapes";
import { canAct, isGm, view } from "../session/store";
import { covers, type Spot } from "./geometry";
import { openMap } from "./shown";

export interface Token extends CharacterView {
  id: string;
  at: Square;
}

/** Stands in for the instant between a map's going and its screen's. */
const NO_MAP: MapView = { name: "", columns: 1, rows: 1, fog: ["0"], sketches: {} };

export const chart = computed(() => view.value.atlas.maps[openMap.value ?? ""] ?? NO_MAP);
export const isLive = computed(() => openMap.value === view.value.atlas.shown);
export const mayEdit = computed(() => isGm.value && canAct.value);

const characters = computed(() => view.value.characters);

/** On a map that is being prepared, one of the party is drawn where they will stand. */
function startOf(character: CharacterView): CharacterView | undefined {
  const at =
    !isLive.value && character.side === "party" && character.squares?.[openMap.value ?? ""];
  return at ? { ...character, at, map: openMap.value } : undefined;
}

/** The largest first, so that none covers a smaller one. */
export const tokens = computed(() =>
  Object.entries(characters.value)
    .map(([id, character]) => [id, startOf(character) ?? character] as const)
    .filter(([, { at, map }]) => at && (map ?? openMap.value) === openMap.value)
    .filter(([, { offstage }]) => !(offstage && isLive.value))
    .map(([id, character]) => ({ ...character, id }) as Token)
    .sort((a, b) => (b.size ?? 1) - (a.size ?? 1)),
);

export const tokenOf = (id: string | null | undefined) =>
  tokens.value.find((token) => token.id === id);

export const tokensAt = (at: Square) => tokens.value.filter((token) => covers(token, at));

/** Distances are given from here: the selected token, or else the viewer's own. */
export const standpoint = computed(
  () => tokenOf(selected.value) ?? tokens.value.find(({ mine }) => mine && !isGm.value),
);

export type Tool = "move" | "ruler" | "ping" | "fog" | "draw" | "walls";

const GM_TOOLS: readonly Tool[] = ["fog", "draw", "walls"];
export const chosenTool = signal<Tool>("move");
export const offers = (tool: Tool) =>
  GM_TOOLS.includes(tool) ? mayEdit.value : tool !== "ping" || canAct.value;
export const tool = computed(() => (offers(chosenTool.value) ? chosenTool.value : "move"));

export const INKS = {
  Gold: "#ffd166",
  Red: "#ff5d52",
  Blue: "#5db7ff",
  Green: "#6fe39a",
  White: "#ffffff",
};

export const fogCovers = signal(true);
/** The fog tool works on what the party has explored, and not on the painted fog. */
export const fogRemembers = signal(false);
/** The brush's width in squares, or 0 for a rectangle. */
export const fogBrush = signal(0);
/** Null is the eraser. */
export const ink = signal<string | null>(INKS.Gold);
/** The GM's drags cost nothing, even on a creature's own Turn. */
export const movesFreely = signal(false);
export const gridShown = preference("map-grid", true);

/** The characters that the next tap puts on the map. */
export const placing = signal<readonly string[]>([]);
/** The keyboard's square. */
export const cursor = signal<Square>([0, 0]);
/** The grid being lined up, which is not sent until it is saved. */
export const draft = signal<{ map: string; grid: Grid } | null>(null);
export const draftGrid = computed(() =>
  mayEdit.value && draft.value?.map === openMap.value ? draft.value.grid : null,
);
/** A target that the rules leave out, which the GM may yet allow. */
export const doubtedTarget = signal<string | null>(null);

export interface Measured {
  line?: readonly Spot[];
  label?: { at: Spot; text: string; refused?: boolean };
}

/** What the gesture under way would do. It stays until the server has answered. */
export interface Preview {
  carried?: { token: Token; to: Square };
  label?: Measured["label"];
  /** The server's latest word on it, and the promise of its next. */
  measured?: ReadonlySignal<Measured>;
  words?: Promise<string>;
  walls?: string;
  fog?: string;
  stroke?: readonly Spot[];
  erased?: ReadonlySet<string>;
}

export const preview = signal<Preview>({});
