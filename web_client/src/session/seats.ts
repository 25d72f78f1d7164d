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

export function keyFor(table: string): string | null {
  const latest = rememberedSeats().find((each) => each.table === table);
  return recall(`key.${table}`, latest?.key ?? null, "sessionStorage");
}
