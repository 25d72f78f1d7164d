/** Fetched when first drawn. */
import { lazy } from "../ui";

export const MapView = lazy(async () => (await import(".")).MapView);
export const MapsPanel = lazy(async () => (await import(".")).MapsPanel);
