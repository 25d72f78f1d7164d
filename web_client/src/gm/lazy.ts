/** Fetched when first opened. */
import { lazy, lazyDialog } from "../ui";

export const openAdd = lazyDialog(async () => (await import(".")).AddDialog);
export const openInvite = lazyDialog(async () => (await import(".")).InviteDialog);
export const openSettings = lazyDialog(async () => (await import(".")).SettingsDialog);
export const openTime = lazyDialog(async () => (await import(".")).TimeDialog);
export const RemoteBanners = lazy(async () => (await import(".")).RemoteBanners);
