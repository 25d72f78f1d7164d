import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Fault } from "../faults";
import type { Entry, Shape, ShapeOf } from "../shape";

export interface ControlProps<Is extends string = Shape["is"]> {
  shape: ShapeOf<Is>;
  label: string;
  help?: string;
  place: string;
  value: unknown;
  onChange: (value: unknown) => void;
}

export const Faults = createContext<readonly Fault[]>([]);
/** The whole entry that the form is for. */
export const Edited = createContext<Entry>({});
/** The form started from a recipe, so each record shows only the fields that the recipe uses. */
export const Brief = createContext(false);

/** What is wrong at this place and, if `deep`, at any place inside it. */
export function useFault(place: string, deep = false): string | null {
  const inside = (other: string | null) =>
    deep && (other?.startsWith(`${place}.`) || other?.startsWith(`${place}[`));
  const here = useContext(Faults).filter((fault) => fault.place === place || inside(fault.place));
  return here.map((fault) => fault.cause).join(" ") || null;
}
