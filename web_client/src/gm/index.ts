export { AddDialog } from "./AddDialog";
export { InviteDialog } from "./InviteDialog";
export { RemoteBanners } from "./RemoteBanners";
export { SettingsDialog } from "./SettingsDialog";
export { TimeDialog } from "./TimeDialog";
