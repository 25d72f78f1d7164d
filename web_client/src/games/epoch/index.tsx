import "./epoch.css";
import "./slim.css";
import { ScrollText } from "lucide-preact";
import { canAct, isGm } from "../../session/store";
import type { Game } from "../game";
import { healthOf } from "../Hurt";
import { mayReact } from "../Reactions";
import { ActionPreview } from "./ActionPreview";
import { Actions } from "./Actions";
import { CharacterCard } from "./CharacterCard";
import { GmTools } from "./GmTools";
import { glossary } from "./glossary";
import { openHeroBuilder } from "./hero/lazy";
import { ideas } from "./Improvising";
import { sheetOverrules, turnOverrules } from "./overrules";
import { ghosts } from "./plans/ghosts";
import { openSheet } from "./Sheet";
import { TurnBar } from "./TurnBar";
import { characterOf, has, isMineToPlay, moment, moves } from "./table";

function characterMenu(id: string) {
  const character = characterOf(id);
  if (!character?.sheet) return [];
  const sheet = { label: "Sheet", icon: ScrollText, onSelect: () => openSheet(id) };
  if (!isGm.value || !canAct.value) return [sheet];
  return [sheet, ...turnOverrules(id, character), ...sheetOverrules(id, character)];
}

function tokenMarks(id: string) {
  const character = characterOf(id);
  return {
    acted: !!character?.acted,
    down: !!character && has(character, "down"),
    conditions: character?.marks?.map(({ name }) => name) ?? [],
    health: healthOf("Vigor", character?.vigor, character?.max_vigor, character?.hurt),
  };
}

function waitsOnMe(): string | null {
  const now = moment.value;
  if (moves("roll_trial").some(({ command }) => isMineToPlay(command.character ?? ""))) {
    return "Roll your Trial";
  }
  if (isGm.value && ideas().length > 0) return "Price an idea";
  if (!now) return null;
  if (isGm.value && now.phase === "gm") return "Your Phase";
  if (now.turn) return isMineToPlay(now.turn) ? "Your Turn" : null;
  return now.waiting.some(isMineToPlay) ? "You can go" : null;
}

export const game: Game = {
  TurnBar,
  Actions,
  CharacterCard,
  GmTools,
  characterMenu,
  tokenMarks,
  ghosts,
  previews: { actions: ActionPreview },
  glossary,
  builder: { label: "Make a hero", open: openHeroBuilder },
  whoIsUp: () => moment.value?.turn ?? null,
  waitsOnMe: () => mayReact() ?? waitsOnMe(),
};
