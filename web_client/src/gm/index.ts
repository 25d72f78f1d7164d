export { AddDialog } from "./AddDialog";
export { InviteDialog } from "./InviteDialog";
export { SettingsDialog } from "./SettingsDialog";
export { TimeDialog } from "./TimeDialog";
