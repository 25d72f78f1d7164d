/** Fetched when first drawn. */
import { lazy } from "../ui";

export const Home = lazy(async () => (await import("./Home")).Home);
export const Invitation = lazy(async () => (await import("./Invitation")).Invitation);
export const WaysBack = lazy(async () => (await import("./returning")).WaysBack);
