/** Adventure files, in and out. */
import { save } from "../files/save";
import { fetchFile, sendFile, UNWATCHED, type Watch } from "../files/socket";
import type { Clashes } from "../protocol/files.gen";
import { randomId } from "../session/ids";

export interface Seated {
  table: string;
  key: string;
}

export function sendAdventure({ table, key }: Seated, file: File, clashes: Clashes, watch: Watch) {
  const request = { table, key, id: randomId(), size_bytes: file.size, clashes };
  return sendFile({ type: "load_adventure", ...request }, file, watch, "adventure_loaded");
}

export function sendStarter({ table, key }: Seated, watch = UNWATCHED) {
  const request = { table, key, id: randomId(), size_bytes: 0, clashes: "keep" } as const;
  const starter = { type: "load_adventure", ...request, starter: true } as const;
  return sendFile(starter, new File([], ""), watch, "adventure_loaded");
}

export async function saveAdventure({ table, key }: Seated, watch: Watch): Promise<void> {
  save(await fetchFile({ type: "export_adventure", table, key }, watch));
}
