/** Using a door. The server says who is beside it, and what it costs. */
import type { Square } from "../../protocol/base.gen";
import { selected } from "../../session/pointing";
import { canAct, isGm, send } from "../../session/store";
import { announce } from "../../ui";
import { chart, tokenOf } from "../board";
import { middle, squareAt } from "../geometry";
import { openMap } from "../shown";
import { along, doors, KIND_NAMES, nearest, offWall, type Wall } from "./editor";

/** Such as "Door, closed". */
export const doorWords = ({ kind, open, locked }: Wall) =>
  `${KIND_NAMES[kind]}, ${open ? "open" : locked ? "locked" : "closed"}`;

export const doorSquare = (door: Wall) => squareAt(chart.value, along(door, 0.5));

export const doorBeside = (at: Square) =>
  nearest(doors.value, (door) => offWall(door, middle({ at })), 1.2);

export async function swing(door: Wall | undefined): Promise<void> {
  if (!canAct.value) return;
  if (!door) return announce("There is no door beside this square.");
  const chosen = tokenOf(selected.value);
  const character = !isGm.value && chosen?.mine ? chosen.id : undefined;
  await send({ type: "set_door", map: openMap.value, wall: door.id, open: !door.open, character });
}

export const turnKey = ({ id, locked }: Wall) =>
  send({ type: "lock_door", map: openMap.value, wall: id, locked: !locked });
