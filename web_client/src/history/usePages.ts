import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Command } from "../session/shapes";
import { ask } from "../session/store";

type Query = Command & Record<string, unknown>;

/** A query's answer so far, and `more` while it has further pages. A new query starts afresh. */
export function usePages<Page extends object>(query: Query) {
  const asked = JSON.stringify(query);
  const held = useSignal<{ asked: string; pages: (Page & { next?: number | null })[] }>({
    asked,
    pages: [],
  });

  async function load(start?: number) {
    const page = await ask<Page>({ ...query, start });
    if (!page || held.peek().asked !== asked) return;
    held.value = { asked, pages: start ? [...held.peek().pages, page] : [page] };
  }

  useEffect(() => {
    held.value = { asked, pages: [] };
    load();
  }, [asked]);

  const pages = held.value.asked === asked ? held.value.pages : [];
  const next = pages.at(-1)?.next;
  return { pages, more: next ? () => load(next) : null };
}
