import { computed, signal } from "@preact/signals";

export const openModals = signal<readonly string[]>([]);

/** All below a modal dialog is inert, so toasts and announcements go in the topmost one. */
export const topLayer = computed(() => openModals.value.at(-1));
