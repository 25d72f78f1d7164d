/** Fetched when first needed. */
import { lazy, openDialog } from "../ui";

export const Tactician = lazy(async () => (await import("./Tactician")).Tactician);
const TryFight = lazy(async () => (await import("./TryFight")).TryFight);

/** Without a scene, it opens on what is on stage. */
export function openTryFight(scene?: string): void {
  openDialog((close) => <TryFight scene={scene} onClose={close} />);
}
