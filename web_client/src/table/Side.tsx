import { useSignal } from "@preact/signals";
import { Clapperboard, Gavel, Map as MapIcon, ScrollText, StickyNote, Swords } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { Chat } from "../feed/Chat";
import { Feed, undoneIn } from "../feed/Feed";
import { FeedEntry } from "../feed/FeedEntry";
import type { Game } from "../games/game";
import { MapsPanel } from "../map/lazy";
import { NotesPanel } from "../notes/lazy";
import { ScenesPanel } from "../scenes/lazy";
import { feed, isGm, lens, news, role, seat } from "../session/store";
import { Contained, Tabs } from "../ui";
import { narrow, pane } from "./panes";

/** The column beside play. On a phone its tabs run along the bottom, and play is one of them. */
export function Side({ game }: { game: Game }) {
  const unread = useSignal(0);
  const feedLabel = (
    <>
      Feed
      {unread.value > 0 && (
        <span class="unread" role="img" aria-label={`${unread} unread`}>
          {unread}
        </span>
      )}
    </>
  );
  const offered = [
    narrow.value && ({ id: "play", label: "Play", icon: Swords } as const),
    { id: "feed", label: feedLabel, icon: ScrollText } as const,
    isGm.value && ({ id: "tools", label: "GM tools", icon: Gavel } as const),
    role.value !== "spectator" && ({ id: "notes", label: "Notes", icon: StickyNote } as const),
    isGm.value && ({ id: "maps", label: "Maps", icon: MapIcon } as const),
    isGm.value && ({ id: "scenes", label: "Scenes", icon: Clapperboard } as const),
  ];
  const tabs = offered.filter((tab) => !!tab);
  const current = tabs.some(({ id }) => id === pane.value) ? pane.value : "feed";

  useLayoutEffect(() => {
    if (current === "feed") unread.value = 0;
    return news.listen((item) => {
      if (current !== "feed" && !lens.peek() && item.said && item.seat !== seat.value)
        unread.value += 1;
    });
  }, [current]);

  return (
    <div class="side" data-pane={current}>
      <Tabs
        label="Panels"
        tabs={tabs}
        current={current}
        onChange={(id) => {
          pane.value = id;
        }}
      >
        {current === "play" && <Latest />}
        {current === "feed" && <Feed />}
        {current === "feed" && role.value !== "spectator" && !lens.value && <Chat />}
        {current !== "play" && current !== "feed" && (
          <div key={current} class="side-scroll">
            {current === "tools" && (
              <Contained>
                <game.GmTools />
              </Contained>
            )}
            {current === "notes" && <NotesPanel />}
            {current === "maps" && <MapsPanel />}
            {current === "scenes" && <ScenesPanel />}
          </div>
        )}
      </Tabs>
    </div>
  );
}

const LOOK_BACK = 40;

/** The last thing that happened, and then who is next, so that a phone shows a result in play. */
function Latest() {
  const recent = feed.value.slice(-LOOK_BACK);
  const together = recent.filter((item) => item.at_ms === recent.at(-1)?.at_ms);
  // The bar says whose Turn it is, and the end of one must not push out its result.
  const results = together.filter(({ kind, mark }) => kind !== "turn" || mark?.kind === "end");
  const roll = Math.max(
    0,
    results.findIndex((item) => item.sums),
  );
  const shown = results.length ? results.slice(roll) : together.slice(-1);
  if (shown.length === 0) return null;
  const struck = undoneIn(recent);
  return (
    <ol class="latest" aria-label="Latest" tabIndex={0}>
      {shown.map((item) => (
        <FeedEntry key={item.id} item={item} struck={struck.has(item.id)} />
      ))}
    </ol>
  );
}
