import type { FunctionComponent } from "preact";
import type { Square } from "../protocol/base.gen";
import type { MenuItem } from "../ui";

/** What has been planned, and has yet to happen. `by` is whose plan it is. */
export interface Ghosts {
  moves: readonly { by: string; character: string; path: readonly Square[] }[];
  aims: readonly { by: string; from: Square; to: Square; refused: boolean }[];
  /** A few words for each who has a plan. */
  notes: Readonly<Record<string, string>>;
}

export interface Health {
  /** From 0 to 1. */
  share: number;
  words: string;
  /** The viewer knows only how the character looks. */
  rough?: boolean;
}

/** All that the table screen needs from a game. Each part reads `session/store` for itself. */
export interface Game {
  /** The strip across the top: the Round, who is up, who has acted. Everyone sees it. */
  TurnBar: FunctionComponent;
  /** What this seat can do now, prompts included. Spectators have none. */
  Actions: FunctionComponent;
  /** The inside of a character's card. The name, side, owner and menu are drawn around it. */
  CharacterCard: FunctionComponent<{ id: string }>;
  /** The GM's side tab: overrules, calls for a roll, awards. */
  GmTools: FunctionComponent;
  /** Entries at the top of a character's menu, such as its sheet. See `openDialog`. */
  characterMenu?: (id: string) => (MenuItem | false)[];
  /** How a pack entry looks, by kind, for the homebrew preview. `says` is what it does. */
  previews?: Readonly<
    Record<string, FunctionComponent<{ entry: never; pack: never; says?: string }>>
  >;
  /** What a token on the map shows, besides whose Turn it is. */
  tokenMarks?: (id: string) => {
    acted: boolean;
    down: boolean;
    conditions: readonly string[];
    health?: Health;
  };
  ghosts?: () => Ghosts;
  /** For a player who would rather make a character than pick one. */
  builder?: { label: string; open: () => void };
  /** What `Term` explains, by word. */
  glossary: Readonly<Record<string, string>>;
  /** The character who is up, whose card is lit. */
  whoIsUp: () => string | null;
  /** A few words such as "Your turn" while play waits on this seat, for the title and the chime. */
  waitsOnMe: () => string | null;
}
