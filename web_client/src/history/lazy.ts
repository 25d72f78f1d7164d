/** Fetched when first opened. */
import { lazyDialog } from "../ui";

export const openHistory = lazyDialog(async () => (await import(".")).HistoryDialog);
