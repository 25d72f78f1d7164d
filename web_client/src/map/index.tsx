import type { Game } from "../games/game";

/** The map itself, which fills the box that it is given. */
export function MapView(_: { game?: Game }) {
  return null;
}

/** The GM's "Maps" side tab. */
export function MapsPanel() {
  return null;
}
