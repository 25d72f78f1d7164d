/** Which part of the feed is in the page. However long the feed, it is at most `MOST_SHOWN`. */
import { signal, useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { FeedItem } from "../protocol/feed.gen";
import type { FeedPage } from "../protocol/queries.gen";
import { ask, feed, lens, live, news, seat } from "../session/store";

const PAGE = 60;
const MOST_SHOWN = 3 * PAGE;
/** A welcome with fewer items than this holds the whole feed. */
const WELCOME_ITEMS = 100;
const NEAR_END_PX = 40;

/** The table's very first item, once paging has reached it. */
const firstEver = signal<string | null>(null);

function serverHasOlder(): boolean {
  const items = feed.value;
  return (
    (!lens.value || !!lens.value.eyes) &&
    items.length >= WELCOME_ITEMS &&
    items[0]?.id !== firstEver.value
  );
}

async function fetchOlder(): Promise<void> {
  const before = feed.value[0]?.id;
  const eyes = lens.value?.eyes;
  const page = await ask<FeedPage>({ type: "older_feed", before, ...eyes });
  const same = JSON.stringify(eyes) === JSON.stringify(lens.value?.eyes);
  if (!page || !same || feed.value[0]?.id !== before) return;
  if (!page.more) firstEver.value = page.feed[0]?.id ?? before ?? null;
  const longer = [...page.feed, ...feed.value];
  if (lens.value) lens.value = { ...lens.value, feed: longer };
  else if (live.value) live.value = { ...live.value, feed: longer };
}

/** How many items to draw. News waits a frame, so that it and the table are not one long task. */
function useDrawnLength(): number {
  const arriving = useSignal<FeedItem | null>(null);
  useLayoutEffect(() => news.listen((item) => (arriving.value ??= item)), []);
  useEffect(() => {
    arriving.value = null;
  }, [arriving.value]);
  const index = arriving.value ? feed.value.lastIndexOf(arriving.value) : -1;
  return index < 0 ? feed.value.length : index;
}

export function useFeedWindow() {
  const scroller = useRef<HTMLDivElement>(null);
  /** The first item shown, while the reader has scrolled away from the end. */
  const pinned = useSignal<string | null>(null);
  /** An item that must not move on screen when the window does. */
  const held = useRef<{ element: Element; top: number } | null>(null);

  const indexOf = (id?: string | null) =>
    id ? feed.value.findIndex((item) => item.id === id) : -1;
  const pinnedAt = indexOf(pinned.value);
  const following = pinnedAt < 0;
  const length = useDrawnLength();
  const start = following ? Math.max(length - PAGE, 0) : pinnedAt;
  const items = feed.value.slice(start, Math.min(start + MOST_SHOWN, length));
  const reachesEnd = start + items.length === length;

  /** The items have changed, and the scroll has yet to be put right. */
  const unsettled = useRef(false);

  function settle() {
    unsettled.current = false;
    const box = scroller.current;
    if (!box) return;
    if (indexOf(pinned.peek()) < 0) box.scrollTop = box.scrollHeight;
    else if (held.current) {
      box.scrollTop += held.current.element.getBoundingClientRect().top - held.current.top;
    }
    held.current = null;
  }
  // Measuring here would lay the whole page out in the task that has just rendered it.
  useLayoutEffect(() => {
    if (!following && !held.current) return;
    unsettled.current = true;
    const frame = requestAnimationFrame(settle);
    return () => {
      unsettled.current = false;
      cancelAnimationFrame(frame);
    };
  });
  useLayoutEffect(() => {
    // A handout grows when its Markdown or picture arrives. A sum that the reader opens stays put.
    const resizes = new ResizeObserver((changes) => {
      const opened = ({ target }: ResizeObserverEntry) =>
        target !== scroller.current && target.contains(document.activeElement);
      if (!changes.every(opened)) settle();
    });
    for (const box of [scroller.current, scroller.current?.querySelector(".feed-items")]) {
      if (box) resizes.observe(box);
    }
    return () => resizes.disconnect();
  }, []);

  function shift(by: number, holding: "first" | "last") {
    const element = scroller.current?.querySelector(`.feed-items > :${holding}-child`);
    if (element) held.current = { element, top: element.getBoundingClientRect().top };
    pinned.value = feed.value[Math.max(indexOf(items[0]?.id) + by, 0)]?.id ?? null;
  }

  async function earlier() {
    if (start < PAGE && serverHasOlder()) await fetchOlder();
    shift(-PAGE, "first");
  }

  function follow() {
    pinned.value = null;
  }

  // Whoever speaks or rolls wants to see it.
  useLayoutEffect(
    () => news.listen((item) => item.seat && item.seat === seat.peek() && follow()),
    [],
  );

  function onScroll() {
    const box = scroller.current;
    if (!box || unsettled.current) return;
    const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX;
    if (atEnd && reachesEnd) follow();
    else if (following) pinned.value = items[0]?.id ?? null;
  }

  return {
    scroller,
    start,
    items,
    following,
    onScroll,
    follow,
    earlier: start > 0 || serverHasOlder() ? earlier : null,
    later: reachesEnd ? null : () => shift(PAGE, "last"),
  };
}
