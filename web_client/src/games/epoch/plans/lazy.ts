import { lazy } from "../../../ui";

export const Plans = lazy(async () => (await import("./Plans")).Plans);
