import { sendFile, UNWATCHED } from "../files/socket";
import type { LoadPack } from "../protocol/files.gen";
import { randomId } from "../session/ids";
import { access } from "../session/store";
import { toast } from "../ui";

export const SHEET_FILES = ".csv,.tsv,.txt,.xlsx,.ods";

type Wishes = Pick<LoadPack, "clashes" | "preview" | "corrections">;

/** A refusal is thrown, with its code as the `cause`. */
export function sendPack(file: File, wishes: Wishes, signal = UNWATCHED.signal) {
  const { table = "", key = "" } = access.value ?? {};
  const request = { table, key, id: randomId(), size_bytes: file.size, ...wishes };
  return sendFile({ type: "load_pack", ...request }, file, { ...UNWATCHED, signal }, "pack_loaded");
}

export const counted = (entries: number) =>
  `${entries.toLocaleString()} ${entries === 1 ? "entry" : "entries"}`;

export function sayLoaded(file: File, entries: number, remarks: readonly string[] = []) {
  const loaded = `Loaded ${counted(entries)} from ${file.name}.`;
  const outcome = entries ? loaded : `${file.name} has nothing new for this table.`;
  toast([outcome, ...remarks].join(" "), "good");
}
