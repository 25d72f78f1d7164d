import { lazy, lazyDialog, openDialog } from "../../../ui";

export const openHeroBuilder = lazyDialog(async () => (await import("./HeroBuilder")).HeroBuilder);

const Advances = lazy(async () => (await import("./Advances")).Advances);
export const openAdvances = (character: string) =>
  openDialog((close) => <Advances character={character} onClose={close} />);
