/** Fetched when first drawn. */
import { lazy } from "../ui";

export const SpectatorScreen = lazy(async () => (await import(".")).SpectatorScreen);
