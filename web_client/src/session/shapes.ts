import type { Role, Side, Square } from "../protocol/base.gen";

export interface Command {
  type: string;
}

export interface Option {
  label: string;
  command: Command;
  targets?: string[] | null;
  reach_ft?: number | null;
  refusal?: { code: string; message: string } | null;
}

export interface CharacterView {
  name: string;
  side?: Side;
  owner?: string | null;
  at?: Square | null;
}

export interface TableView {
  seats: Record<string, { name: string; role: Role }>;
  characters: Record<string, CharacterView>;
  clock_s: number;
  options: Option[];
}
