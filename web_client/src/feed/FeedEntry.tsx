import { EyeOff, Gavel, Redo2, StickyNote, Undo2 } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { Markdown } from "../markdown/lazy";
import type { FeedItem, Kind } from "../protocol/feed.gen";
import { news } from "../session/store";
import { Badge, type Icon, Isolated } from "../ui";
import { Working } from "./Working";

const ICONS: Partial<Record<Kind, Icon>> = { undo: Undo2, redo: Redo2, note: StickyNote };
const time = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Only what has just happened animates, and only when it is first drawn. */
const fresh = new WeakSet<FeedItem>();
const FRESH_MS = 1000;
news.listen((item) => {
  fresh.add(item);
  setTimeout(() => fresh.delete(item), FRESH_MS);
});

export function FeedEntry({ item, struck = false }: { item: FeedItem; struck?: boolean }) {
  // An item never changes, so a long feed costs nothing when the next one arrives.
  return useMemo(() => {
    const Words = struck ? "del" : "span";
    const Glyph = ICONS[item.kind];
    return (
      <li
        class={`feed-item ${fresh.has(item) ? "feed-fresh" : ""} ${struck ? "feed-struck" : ""}`}
        data-kind={item.kind}
        data-mark={item.mark?.kind}
        data-secret={item.secret}
      >
        <p title={time.format(item.at_ms)}>
          {Glyph && <Glyph aria-hidden />} <Words>{words(item)}</Words>{" "}
          {struck && <Badge>Undone</Badge>}{" "}
          {item.overrule && (
            <Badge tone="accent" icon={Gavel}>
              GM’s ruling
            </Badge>
          )}{" "}
          {item.secret && item.kind !== "whisper" && (
            <span class="feed-secret" role="img" aria-label="Secret" title="Not everyone sees this">
              <EyeOff aria-hidden />
            </span>
          )}
        </p>
        {item.markdown && <Markdown text={item.markdown} />}
        {item.sums?.map((sum, index) => (
          <Working key={index} sum={item.kind === "roll" ? { ...sum, label: "" } : sum} />
        ))}
      </li>
    );
  }, [item, struck]);
}

function words({ text, said, sums, speaker, markdown }: FeedItem) {
  if (markdown) return <Isolated text={`${speaker}: `} />;
  // The text says so for bots and screen readers, and the working has a badge for it.
  if (sums?.some((sum) => sum.entered))
    return <Isolated text={text.replace(/ \(dice entered\)$/, "")} />;
  if (!said || !text.endsWith(said)) return <Isolated text={text} />;
  return (
    <>
      <span class="feed-speaker">
        <Isolated text={text.slice(0, -said.length)} />
      </span>
      <bdi class="feed-said">{said}</bdi>
    </>
  );
}
