import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { FeedItem } from "../protocol/feed.gen";
import { lens, news } from "../session/store";

/** As long as the sweep in spectator.css. */
const SHOWN_MS = 2400;

/** A band that sweeps across when an encounter, Round or Phase turns. The feed speaks it. */
export function Flourish() {
  const turned = useSignal<readonly FeedItem[]>([]);

  useLayoutEffect(() => {
    let timer: number | undefined;
    return news.listen((item) => {
      if (!item.mark || lens.peek()) return;
      turned.value = [...turned.peek().filter(({ at_ms }) => at_ms === item.at_ms), item];
      clearTimeout(timer);
      timer = setTimeout(() => {
        turned.value = [];
      }, SHOWN_MS);
    });
  }, []);

  const last = turned.value.at(-1);
  if (!last?.mark) return null;
  const before = turned.value.slice(0, -1).map(({ mark }) => mark?.title);
  return (
    <div key={last.id} class="flourish" data-mark={last.mark.kind} aria-hidden>
      {before.length > 0 && <p class="flourish-over">{before.join(" · ")}</p>}
      <p class="flourish-title">{last.mark.title}</p>
    </div>
  );
}
