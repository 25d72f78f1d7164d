/** What the GM can do to one character. Its menu and the GM's tools both list these. */

import {
  ArrowUpToLine,
  Dices,
  Gift,
  HeartCrack,
  HeartPlus,
  Lightbulb,
  Play,
  RotateCcw,
  SkipForward,
  SlidersHorizontal,
} from "lucide-preact";
import { send } from "../../session/store";
import type { MenuItem } from "../../ui";
import { openAward, openNumbers, openVigor } from "./characterForms";
import { openImprovise } from "./Improvising";
import { openCallTrial } from "./momentForms";
import { type Character, has, moment, table } from "./table";

export function sheetOverrules(id: string, character: Character): MenuItem[] {
  return [
    { label: "Damage", icon: HeartCrack, onSelect: () => openVigor(id, character, true) },
    { label: "Heal", icon: HeartPlus, onSelect: () => openVigor(id, character, false) },
    { label: "Set numbers", icon: SlidersHorizontal, onSelect: () => openNumbers(id, character) },
    { label: "Award", icon: Gift, onSelect: () => openAward(id, character, table.value.actions) },
    { label: "Ask for a Trial", icon: Dices, onSelect: () => openCallTrial(id) },
    { label: "Improvise", icon: Lightbulb, onSelect: () => openImprovise(id, character) },
  ];
}

export function turnOverrules(id: string, character: Character): MenuItem[] {
  const now = moment.value;
  if (!now || character.offstage || has(character, "down")) return [];
  const order = (type: string) => () => send({ type, character: id, waive: true });
  const up = now.turn === id;
  const toCome = now.waiting.includes(id) || now.queue.includes(id);
  const items: (MenuItem | false)[] = [
    toCome && { label: "Hand them the Turn", icon: Play, onSelect: order("hand_turn") },
    now.queue.indexOf(id) > 0 && {
      label: "Move to the front of the queue",
      icon: ArrowUpToLine,
      onSelect: () => send({ type: "order_queue", queue: [id] }),
    },
    (up || toCome) && { label: "Skip their Turn", icon: SkipForward, onSelect: order("pass_turn") },
    !(up || toCome) && {
      label: character.acted ? "Reopen their Turn" : "Give them a Turn now",
      icon: RotateCcw,
      onSelect: order("reopen_turn"),
    },
  ];
  return items.filter((item) => !!item);
}
