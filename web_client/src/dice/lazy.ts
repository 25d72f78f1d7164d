/** Fetched when first drawn. */
import { lazy } from "../ui";

export const DiceTray = lazy(async () => (await import(".")).DiceTray);
