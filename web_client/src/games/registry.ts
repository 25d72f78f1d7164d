import type { Game } from "./game";

interface Listed {
  name: string;
  blurb: string;
  load: () => Promise<{ game: Game }>;
}

export const GAMES: Readonly<Record<string, Listed>> = {
  epoch: {
    name: "Untold Epoch",
    blurb: "Moments, Phases and three Action Points a Turn.",
    load: () => import("./epoch"),
  },
  untold: {
    name: "Untold",
    blurb: "Your deck of cards is your character, and your life.",
    load: () => import("./untold"),
  },
};

export const gameName = (id: string) => GAMES[id]?.name ?? "Another game";
