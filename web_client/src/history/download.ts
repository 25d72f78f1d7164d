import type { Recap, TextPage } from "../protocol/history.gen";
import { ask } from "../session/store";

const BETWEEN_PAGES_MS = 70;
const KEEP_URL_MS = 60_000;

/** Saves nothing unless every page came. */
export async function downloadRecap(about: Omit<Recap, "type">): Promise<void> {
  const query = {
    ...about,
    type: "recap_text",
    utc_offset_minutes: -new Date().getTimezoneOffset(),
  };
  const parts: TextPage[] = [];
  let start: number | null | undefined;
  do {
    const page = await ask<TextPage>({ ...query, start });
    if (!page) return;
    parts.push(page);
    start = page.next;
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_PAGES_MS));
  } while (start);

  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    new Blob(
      parts.map(({ text }) => text),
      { type: "text/markdown;charset=utf-8" },
    ),
  );
  link.download = parts[0]?.file_name ?? "";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}
