import type { Scene, Template } from "../protocol/pack.gen";
import type { TableView } from "../session/shapes";

/** The part of a GM's pack that every game has. */
export const packOf = (view: TableView) =>
  (view.pack ?? {}) as { scenes?: Record<string, Scene>; templates?: Record<string, Template> };
