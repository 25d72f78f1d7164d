/** The parts of the client that are fetched only when someone opens them. */
import { lazy } from "./ui";

export const MapView = lazy(async () => (await import("./map")).MapView);
export const MapsPanel = lazy(async () => (await import("./map")).MapsPanel);
export const HistoryDialog = lazy(async () => (await import("./history")).HistoryDialog);
export const SpectatorScreen = lazy(async () => (await import("./spectator")).SpectatorScreen);
export const HomebrewDialog = lazy(async () => (await import("./homebrew")).HomebrewDialog);
export const NotesPanel = lazy(async () => (await import("./notes")).NotesPanel);
export const DiceTray = lazy(async () => (await import("./dice")).DiceTray);
export const ExportButton = lazy(async () => (await import("./archive")).ExportButton);
export const ImportForm = lazy(async () => (await import("./archive")).ImportForm);
export const ClueOffer = lazy(async () => (await import("./notes")).ClueOffer);
export const DelayPicker = lazy(async () => (await import("./spectator")).DelayPicker);
