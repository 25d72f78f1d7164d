/** Fetched when first needed. */
import { lazy } from "../ui";

export const ScenesPanel = lazy(async () => (await import(".")).ScenesPanel);

export async function loadStarter(table: string, key: string): Promise<void> {
  await (await import("./files")).sendStarter({ table, key });
}
