import {
  Drama,
  Eye,
  EyeOff,
  Flag,
  Hand,
  Handshake,
  Pencil,
  Sofa,
  StickyNote,
  Trash2,
  UserRound,
  VenetianMask,
} from "lucide-preact";
import type { CharacterView } from "../session/shapes";
import { canAct, isGm, send, view } from "../session/store";
import type { MenuItem } from "../ui";
import { askForChoice, askForName } from "./questions";

const SIDES = { party: "The party", ally: "Their allies", foe: "Their foes" };
const NOBODY = "";

/** What can be done to a character at any table, whatever the game. */
export function characterMenu(id: string, character: CharacterView): (MenuItem | false)[] {
  if (!canAct.value) return [];
  const { name, mine, owner, side } = character;
  const order = (type: string, fields = {}) => send({ type, character: id, ...fields });
  const rename: MenuItem = {
    label: "Rename",
    icon: Pencil,
    onSelect: () =>
      askForName({
        title: `Rename ${name}`,
        value: name,
        save: (name) => order("rename_character", { name }),
      }),
  };
  if (isGm.value) return gmMenu(id, character, order, rename);
  const claim = {
    label: "Play this character",
    icon: Hand,
    onSelect: () => order("claim_character"),
  };
  return [!!mine && rename, side === "party" && !owner && claim];
}

type Order = (type: string, fields?: object) => ReturnType<typeof send>;

function gmMenu(id: string, character: CharacterView, order: Order, rename: MenuItem) {
  const { name, owner, hidden, offstage, side } = character;
  return [
    {
      label: hidden ? "Reveal" : "Hide",
      icon: hidden ? Eye : EyeOff,
      divided: true,
      onSelect: () => order("hide_character", { hidden: !hidden }),
    },
    {
      label: offstage ? "Bring on stage" : owner ? "Bench" : "Take off stage",
      icon: offstage ? Drama : Sofa,
      onSelect: () => order("stage_character", { on: !!offstage }),
    },
    { label: "Disguise", icon: VenetianMask, onSelect: () => disguise(character, order) },
    rename,
    {
      label: "Add a note",
      icon: StickyNote,
      onSelect: async () => (await import("../notes")).openNoteEditor({ character: id }),
    },
    {
      label: "Give to a player",
      icon: UserRound,
      divided: true,
      onSelect: () => give(character, order),
    },
    !!(owner || character.lent_to) && {
      label: "Lend",
      icon: Handshake,
      onSelect: () => lend(character, order),
    },
    {
      label: "Change side",
      icon: Flag,
      onSelect: () =>
        askForChoice({
          title: `Whose side is ${name} on?`,
          choices: SIDES,
          value: side,
          save: (side) => order("change_side", { side }),
        }),
    },
    {
      label: "Remove",
      icon: Trash2,
      danger: true,
      divided: true,
      onSelect: () => order("remove_character"),
    },
  ];
}

function disguise({ name, alias }: CharacterView, order: Order) {
  askForName({
    title: `Disguise ${name}`,
    label: "Seen as",
    help: "Players get this name in place of the true one. Leave it empty to drop the disguise.",
    value: alias ?? "",
    optional: true,
    save: (alias) => order("disguise_character", { alias: alias || null }),
  });
}

function players(except?: string | null): Record<string, string> {
  const seats = Object.entries(view.value.seats);
  const others = seats.filter(([id, { role }]) => role === "player" && id !== except);
  return Object.fromEntries(others.map(([id, { name }]) => [id, name]));
}

function give({ name, owner }: CharacterView, order: Order) {
  askForChoice({
    title: `Who plays ${name}?`,
    choices: { ...players(), [NOBODY]: "Only the GM" },
    value: owner ?? NOBODY,
    save: (owner) => order("assign_character", { owner: owner || null }),
  });
}

function lend({ name, owner, lent_to }: CharacterView, order: Order) {
  askForChoice({
    title: `Lend ${name}`,
    help: "The borrower plays this character too, and gets none of its owner’s whispers.",
    choices: { ...players(owner), [NOBODY]: "Nobody" },
    value: lent_to ?? NOBODY,
    save: (to) => order("lend_character", { to: to || null }),
  });
}
