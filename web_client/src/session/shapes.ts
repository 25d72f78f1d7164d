export type { CharacterView, Option, TableView } from "../protocol/views.gen";

export interface Command {
  type: string;
}
