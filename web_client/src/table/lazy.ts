/** Fetched when first opened. */
import { lazyDialog } from "../ui";

export const openPeople = lazyDialog(async () => (await import("./People")).PeopleDialog);
