/** Fetched when first opened. */
import { lazyDialog } from "../ui";

export const openPeople = lazyDialog(async () => (await import("./People")).PeopleDialog);
export const openOwnLink = lazyDialog(async () => (await import("./People")).OwnLinkDialog);
