import { HandHelping } from "lucide-preact";
import { canAct, isGm, send, view } from "../session/store";
import { Menu } from "../ui";

interface Props {
  character: string;
  /** The item or card, and its name. */
  id: string;
  name: string;
}

/** A menu of those on stage whom it could go to: for a player, those on their own side. */
export function HandOver({ character, id, name }: Props) {
  const { characters } = view.value;
  const isFoe = (who: string) => characters[who]?.side === "foe";
  const items = Object.entries(characters)
    .filter(([who, { offstage }]) => who !== character && !offstage)
    .filter(([who]) => isGm.value || isFoe(who) === isFoe(character))
    .map(([target, other]) => ({
      label: `Give to ${other.name}`,
      onSelect: () => send({ type: "hand_over", character, target, id, waive: isGm.value }),
    }));
  if (!canAct.value) return null;
  return <Menu label={`Hand over ${name}`} icon={HandHelping} size="small" items={items} />;
}
