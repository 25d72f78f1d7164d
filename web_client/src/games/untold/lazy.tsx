import { lazy, openDialog } from "../../ui";

const DeckBuilder = lazy(async () => (await import("./DeckBuilder")).DeckBuilder);

/** Builds a new character or, given one, reworks its deck. */
export const openBuilder = (character?: string) =>
  openDialog((close) => <DeckBuilder character={character} close={close} />);
