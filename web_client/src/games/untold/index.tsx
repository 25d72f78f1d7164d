import "./untold.css";
import "./slim.css";
import { Hammer, Layers, Lightbulb } from "lucide-preact";
import type { Card } from "../../protocol/untold/pack.gen";
import { canAct } from "../../session/store";
import type { Game } from "../game";
import { healthOf } from "../Hurt";
import { mayReact } from "../Reactions";
import { Actions } from "./Actions";
import { CardFace } from "./CardFace";
import { CharacterCard } from "./CharacterCard";
import { glossary } from "./glossary";
import { GmTools } from "./gm";
import { openImprovise } from "./Improvise";
import { openBuilder } from "./lazy";
import { openSheet } from "./SheetDialog";
import { TurnBar } from "./TurnBar";
import { cardName, fallsToMe, untold } from "./table";

const CALLS = { answer: "Play or pass", downgrade: "Downgrade", initiative: "Roll Initiative" };

function waitsOnMe(): string | null {
  const { waiting, combat } = untold();
  const mine = waiting.find(({ character }) => fallsToMe(character));
  if (mine) return CALLS[mine.kind];
  return fallsToMe(combat?.turn) ? "Your turn" : null;
}

function characterMenu(id: string) {
  const { sheet, mine } = untold().characters[id] ?? {};
  if (!sheet) return [];
  const acting = !!mine && canAct.value;
  return [
    { label: "Deck and numbers", icon: Layers, onSelect: () => openSheet(id) },
    acting && { label: "Rework the deck", icon: Hammer, onSelect: () => openBuilder(id) },
    acting && { label: "Improvise", icon: Lightbulb, onSelect: () => openImprovise(id) },
  ];
}

function tokenMarks(id: string) {
  const { characters, combat } = untold();
  const { up, total_up, hurt } = characters[id] ?? {};
  return {
    acted: !!combat?.order.some(({ character, acted }) => character === id && acted),
    down: !!characters[id]?.fate,
    conditions: characters[id]?.marks?.map(cardName) ?? [],
    health: healthOf("UP", up, total_up, hurt),
  };
}

function CardPreview({ entry, says }: { entry: Card; says?: string }) {
  return (
    <div class="untold-preview">
      <CardFace card={entry} rule={says} />
    </div>
  );
}

export const game: Game = {
  TurnBar,
  Actions,
  CharacterCard,
  GmTools,
  characterMenu,
  previews: { cards: CardPreview },
  tokenMarks,
  glossary,
  whoIsUp: () => untold().combat?.turn ?? null,
  waitsOnMe: () => mayReact() ?? waitsOnMe(),
};
