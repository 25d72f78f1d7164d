import { computed, signal } from "@preact/signals";
import { view } from "../session/store";

/** The map that a GM has opened to prepare, in place of the one that the players see. */
export const preparing = signal<string | null>(null);

/** The id of the map on this screen. */
export const openMap = computed(() => {
  const { maps, shown } = view.value.atlas;
  return preparing.value && preparing.value in maps ? preparing.value : shown;
});

/** Whether the table screen makes room for a map. This file loads before the map's code does. */
export const mapShown = computed(() => openMap.value !== null);
