/** The view as Epoch's own, and its options sorted by what they are for. */
import { computed } from "@preact/signals";
import { Compass, MessagesSquare, Swords } from "lucide-preact";
import type { EpochPack } from "../../protocol/epoch/pack.gen";
import type { ActOption, EpochCharacterView, EpochView } from "../../protocol/epoch/views.gen";
import type { Option } from "../../session/shapes";
import { gameView, isGm, seat } from "../../session/store";

export type Character = EpochCharacterView;

interface Command {
  type: string;
  character?: string;
  action?: string;
  choice?: string;
  kind?: keyof typeof KINDS;
}
export type Move = Omit<Option & Partial<ActOption>, "command"> & { command: Command };

export const KINDS = {
  combat: { name: "Combat", icon: Swords },
  exploration: { name: "Exploration", icon: Compass },
  social: { name: "Social", icon: MessagesSquare },
} as const;
export const PHASES = { player: "Player Phase", gm: "GM Phase" } as const;

export const table = computed(() => gameView<EpochView>());
export const moment = computed(() => table.value.moment);
/** The GM's alone. */
export const pack = computed(() => (table.value.pack ?? {}) as EpochPack);

export const characterOf = (id: string): Character | undefined => table.value.characters[id];
export const nameOf = (id: string) => characterOf(id)?.name ?? "Someone";
export const has = (character: Character, mark: string) =>
  !!character.marks?.some(({ id }) => id === mark);

export const onStage = () =>
  Object.entries(table.value.characters).filter(([, character]) => !character.offstage);

export function moves(type: string, character?: string): Move[] {
  return (table.value.options as Move[]).filter(
    ({ command }) => command.type === type && (!character || command.character === character),
  );
}

/** It outlives a change of guard or price, so the button keeps the focus. */
export const keyOf = ({ command }: Move) =>
  [command.type, command.character, command.action, command.choice].join();

/** The GM controls everyone, but plays only those who have no player. */
export function isMineToPlay(id: string): boolean {
  const character = characterOf(id);
  const player = character?.lent_to ?? character?.owner;
  return !!character?.mine && (!isGm.value || !player || player === seat.value);
}

/** The entries of one kind in the GM's pack that can still be picked. */
export function offered(kind: keyof EpochPack): [id: string, name: string][] {
  const entries = Object.entries((pack.value[kind] ?? {}) as Record<string, { name: string }>);
  return entries
    .filter(([id]) => !table.value.retired?.includes(`${kind}/${id}`))
    .map(([id, { name }]) => [id, name]);
}

export const signed = (value: number) => (value < 0 ? `−${-value}` : `+${value}`);
