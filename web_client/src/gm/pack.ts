import type { Scene, Template } from "../protocol/pack.gen";
import type { TableView } from "../session/shapes";
import { view } from "../session/store";

/** The part of a GM's pack that every game has. */
export const packOf = (view: TableView) =>
  (view.pack ?? {}) as { scenes?: Record<string, Scene>; templates?: Record<string, Template> };

export function castInWords(cast: NonNullable<Scene["cast"]>): string {
  const names = cast.map(
    ({ template }) => view.value.templates[template]?.name ?? "A retired creature",
  );
  const counted = [...new Set(names)].map((name) => {
    const count = names.filter((each) => each === name).length;
    return count > 1 ? `${name} ×${count}` : name;
  });
  return counted.join(", ");
}
