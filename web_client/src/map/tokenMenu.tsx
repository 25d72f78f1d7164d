/** The map's part of a character's menu. This file loads before the map's code does. */
import { CircleUserRound, MapPinOff } from "lucide-preact";
import type { CharacterView } from "../session/shapes";
import { canAct, isGm, send } from "../session/store";
import { lazy, type MenuItem, openDialog } from "../ui";

const TokenDialog = lazy(async () => (await import(".")).TokenDialog);

export function tokenMenu(id: string, { mine, at }: CharacterView): MenuItem[] {
  if (!mine || !canAct.value) return [];
  const token = {
    label: isGm.value ? "Portrait and size" : "Portrait",
    icon: CircleUserRound,
    onSelect: () => openDialog((close) => <TokenDialog id={id} onClose={close} />),
  };
  const lift = {
    label: "Take off the map",
    icon: MapPinOff,
    onSelect: () => send({ type: "lift", character: id }),
  };
  return isGm.value && at ? [token, lift] : [token];
}
