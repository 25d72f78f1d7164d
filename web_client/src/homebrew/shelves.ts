/** The table's pack, sorted onto the shelves that a GM thinks in. */
import type { Game } from "../games/game";
import { view } from "../session/store";
import { type Entry, inWords, type Schema, type ShapeOf, shapeOf } from "./shape";

export interface Shelf {
  label: string;
  help?: string;
  kind: string;
  shape: ShapeOf<"record">;
  Preview?: NonNullable<Game["previews"]>[string];
  /** Set on the two shelves that share the pack's templates. */
  playable?: boolean;
}

export function shelvesOf(schema: Schema, game: Game): Shelf[] {
  const pack = shapeOf(schema, schema.$defs ?? {});
  if (pack.is !== "record") return [];
  return pack.fields().flatMap(({ key: kind, label, help, shape }): Shelf[] => {
    if (shape.is !== "table" || shape.item.is !== "record") return [];
    const shelf = { label, help, kind, shape: shape.item, Preview: game.previews?.[kind] };
    if (kind === "scenes") return [{ ...shelf, shape: without(shelf.shape, "demo") }];
    if (kind !== "templates") return [shelf];
    return [
      { ...shelf, label: "Creatures", help: "Foes and allies for you to play.", playable: false },
      { ...shelf, label: "Characters", help: "Players pick from these.", playable: true },
    ];
  });
}

/** A field that matters only in a starter pack is kept, but not shown. */
const without = (shape: ShapeOf<"record">, hidden: string) => ({
  ...shape,
  fields: () => shape.fields().filter(({ key }) => key !== hidden),
});

const entriesOf = (kind: string) =>
  (view.value.pack as Record<string, Record<string, Entry>> | null)?.[kind] ?? {};

export const entryOf = (kind: string, id: string) =>
  Object.hasOwn(entriesOf(kind), id) ? entriesOf(kind)[id] : undefined;

export const nameOf = (kind: string, id: string) => String(entryOf(kind, id)?.name ?? inWords(id));

export const isRetired = (kind: string, id: string) =>
  view.value.retired?.includes(`${kind}/${id}`) ?? false;

export const idsByName = (kind: string) =>
  Object.keys(entriesOf(kind)).sort((a, b) =>
    nameOf(kind, a).localeCompare(nameOf(kind, b), undefined, { numeric: true }),
  );

export const idsOn = ({ kind, playable }: Shelf) =>
  idsByName(kind).filter(
    (id) => playable === undefined || !!entryOf(kind, id)?.playable === playable,
  );

/** A name as the server would make an id of it. */
export function kebab(name: string): string {
  const letters = name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/['`‘’ʼ]/g, "");
  const words = letters.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["unnamed"];
  return words.join("-").normalize("NFC");
}

/** An id for a new entry, numbered if its name is taken. */
export function freshId(kind: string, name: string): string {
  const stem = kebab(name);
  let id = stem;
  for (let count = 2; entryOf(kind, id); count++) id = `${stem}-${count}`;
  return id;
}
