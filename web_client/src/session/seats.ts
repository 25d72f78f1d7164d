/** The keys that this browser holds, once they have left the address bar. */
import type { Role } from "../protocol/base.gen";
import { keep, recall } from "./preferences";

export interface RememberedSeat {
  table: string;
  key: string;
  role: Role;
  seat: string | null;
  seatName: string | null;
  tableName: string;
  game: string;
  seenAtMs: number;
}

/** The latest visited first. It is read afresh each time, as other tabs write it too. */
export const rememberedSeats = () => recall<RememberedSeat[]>("seats", []);

export function rememberSeat(latest: RememberedSeat): void {
  const same = (each: RememberedSeat) => each.table === latest.table && each.seat === latest.seat;
  keep("seats", [latest, ...rememberedSeats().filter((each) => !same(each))]);
  holdKey(latest.table, latest.key);
}

export function forgetSeats(unwanted: (seat: RememberedSeat) => boolean): void {
  keep(
    "seats",
    rememberedSeats().filter((each) => !unwanted(each)),
  );
}

/** Each tab holds its own key, so a GM can try the players' link beside their own seat. */
export function holdKey(table: string, key: string): void {
  keep(`key.${table}`, key, "sessionStorage");
}

/** What each address may open, best first. A spectator's never opens a seat: it may be on air. */
const OPENS: Record<string, Role[]> = { gm: ["gm", "player"], spectator: ["spectator"] };
const PLAIN_ADDRESS_OPENS: Role[] = ["player", "gm", "spectator"];

export function keyFor(table: string, as: string | null): string | null {
  const seats = rememberedSeats().filter((each) => each.table === table);
  const held = recall<string | null>(`key.${table}`, null, "sessionStorage");
  const heldSeat = seats.find(({ key }) => key === held);
  if (held && !heldSeat && !as) return held; // an invitation, or a link that has yet to be tried
  const known = heldSeat ? [heldSeat, ...seats] : seats;
  const roles = OPENS[as ?? ""] ?? PLAIN_ADDRESS_OPENS;
  return roles.flatMap((role) => known.filter((each) => each.role === role))[0]?.key ?? null;
}
