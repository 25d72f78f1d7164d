import "./feed.css";
import { computed } from "@preact/signals";
import { ArrowDown, ScrollText } from "lucide-preact";
import type { FeedItem } from "../protocol/feed.gen";
import { feed } from "../session/store";
import { Button, Empty } from "../ui";
import { FeedEntry } from "./FeedEntry";
import { useFeedWindow } from "./window";

/** An undo follows what it undoes, so the end of a feed is enough to judge the items in it. */
export function undoneIn(items: readonly FeedItem[]): Set<string> {
  const ids = new Set<string>();
  for (const { undoes, redoes } of items) {
    for (const id of undoes ?? []) ids.add(id);
    for (const id of redoes ?? []) ids.delete(id);
  }
  return ids;
}

export const undone = computed(() => undoneIn(feed.value));

export function Feed() {
  const { scroller, start, items, following, onScroll, earlier, later, follow } = useFeedWindow();
  const struck = undoneIn(feed.value.slice(start));
  // The live region is off because new items are announced once, whichever tab is showing.
  return (
    <div class="feed">
      <div
        ref={scroller}
        class="feed-scroll"
        role="log"
        aria-label="Feed"
        aria-live="off"
        tabIndex={0}
        onScroll={onScroll}
      >
        {earlier && (
          <Button size="small" class="feed-more" onClick={earlier}>
            Show earlier
          </Button>
        )}
        {items.length === 0 && (
          <Empty icon={ScrollText} title="The story starts here">
            <p class="small">Talk, rolls and all that happens in play are written down here.</p>
          </Empty>
        )}
        <ol class="feed-items">
          {items.map((item) => (
            <FeedEntry key={item.id} item={item} struck={struck.has(item.id)} />
          ))}
        </ol>
        {later && (
          <Button size="small" class="feed-more" onClick={later}>
            Show later
          </Button>
        )}
      </div>
      {!following && (
        <Button size="small" icon={ArrowDown} class="feed-latest" onClick={follow}>
          Latest
        </Button>
      )}
    </div>
  );
}
