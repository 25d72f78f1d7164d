import { type Entry, held, inWords } from "./shape";
import { entryOf, isRetired, type Shelf } from "./shelves";

/** What a shelf can be narrowed by: each flag and choice of its form, so a new one needs no code. */
export function filtersOf({ kind, shape }: Shelf) {
  const filters: Record<string, (id: string) => unknown> = {};
  for (const slot of shape.fields()) {
    const read = (id: string) => held(entryOf(kind, id) as Entry, slot);
    const choice = slot.shape.is === "list" ? slot.shape.item : slot.shape;
    if (slot.shape.is === "flag") filters[slot.label] = read;
    for (const value of choice.is === "choice" ? choice.values : []) {
      filters[`${slot.label}: ${inWords(String(value))}`] = (id) =>
        [read(id)].flat().includes(value);
    }
  }
  if (shape.pictured) filters["No picture yet"] = (id) => !entryOf(kind, id)?.picture;
  return { ...filters, Retired: (id: string) => isRetired(kind, id) };
}
