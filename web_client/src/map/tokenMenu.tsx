/** The map's part of a character's menu. This file loads before the map's code does. */
import { CircleUserRound, Flame, MapPinOff } from "lucide-preact";
import type { CharacterView } from "../session/shapes";
import { canAct, isGm, send, view } from "../session/store";
import { lazy, type MenuItem, openDialog } from "../ui";
import { openMap } from "./shown";
import { carryLight, TORCH_FT } from "./walls/torch";

const TokenDialog = lazy(async () => (await import(".")).TokenDialog);

export function tokenMenu(
  id: string,
  { mine, at, squares, side, light_ft }: CharacterView,
): MenuItem[] {
  if (!mine || !canAct.value) return [];
  const token = {
    label: isGm.value ? "Portrait and size" : "Portrait",
    icon: CircleUserRound,
    onSelect: () => openDialog((close) => <TokenDialog id={id} onClose={close} />),
  };
  const map = openMap.value;
  const starts = side === "party" && map !== view.value.atlas.shown && !!squares?.[map ?? ""];
  const lift = {
    label: starts ? "Forget its start on this map" : "Take off the map",
    icon: MapPinOff,
    onSelect: () => send({ type: "lift", character: id, map: starts ? map : null }),
  };
  const torch = {
    label: light_ft ? "Put out the light" : `Carry a light (${TORCH_FT} ft)`,
    icon: Flame,
    onSelect: () => carryLight(id, light_ft ? 0 : TORCH_FT),
  };
  const lighting = light_ft || view.value.atlas.maps[map ?? ""]?.dark ? [torch] : [];
  return [token, ...lighting, ...(isGm.value && (at || starts) ? [lift] : [])];
}
