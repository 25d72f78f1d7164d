import { computed } from "@preact/signals";

/** Whether the table screen makes room for a map. This file loads before the map's code does. */
export const mapShown = computed(() => false);
