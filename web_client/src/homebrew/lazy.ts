/** Fetched when first opened. */
import { lazyDialog } from "../ui";

export const openHomebrew = lazyDialog(async () => (await import(".")).HomebrewDialog);
