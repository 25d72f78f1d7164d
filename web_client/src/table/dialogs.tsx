/** The table's dialogs, opened alike by buttons, menus and keys. */
import type { FunctionComponent } from "preact";
import { HistoryDialog, HomebrewDialog } from "../features";
import { lazy, openDialog } from "../ui";

type Closable = FunctionComponent<{ onClose: () => void }>;

const opens = (Shown: Closable) => () => openDialog((close) => <Shown onClose={close} />);
const gm = (name: keyof typeof import("../gm")) => lazy(async () => (await import("../gm"))[name]);

export const openAdd = opens(gm("AddDialog"));
export const openInvite = opens(gm("InviteDialog"));
export const openSettings = opens(gm("SettingsDialog"));
export const openTime = opens(gm("TimeDialog"));
export const openPeople = opens(lazy(async () => (await import("./People")).PeopleDialog));
export const openHistory = opens(HistoryDialog);
export const openHomebrew = opens(HomebrewDialog);
