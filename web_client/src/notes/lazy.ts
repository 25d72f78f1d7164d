/** Fetched when first drawn. */
import { lazy } from "../ui";

export const NotesPanel = lazy(async () => (await import(".")).NotesPanel);
export const ClueOffer = lazy(async () => (await import(".")).ClueOffer);
export const Presented = lazy(async () => (await import("./Presented")).Presented);
