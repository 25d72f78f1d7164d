import { BookOpenText, Play } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { FeedItem } from "../protocol/feed.gen";
import type { Recap, RecapPage } from "../protocol/history.gen";
import { Badge, Button, Empty, IconButton } from "../ui";
import type { Place } from "./playback";
import { usePages } from "./usePages";

interface Props {
  about: Omit<Recap, "type">;
  onPick: (place: Place) => unknown;
  /** Drawn beside the heading. */
  children: ComponentChildren;
}

export function Account({ about, onPick, children }: Props) {
  const { pages, more } = usePages<RecapPage>({ type: "recap", ...about });
  const items = pages.flatMap((page) => page.feed);
  return (
    <section class="account" aria-label="What happened">
      <div class="row">
        <h3 class="eyebrow grow">What happened</h3>
        {children}
      </div>
      {pages.length > 0 && items.length === 0 && (
        <Empty icon={BookOpenText} title="Nothing to tell yet">
          <p>What is played this evening is written up here.</p>
        </Empty>
      )}
      {items.map((item) => (
        <Line key={item.id} item={item} onPick={onPick} />
      ))}
      {more && <Button onClick={more}>Read on</Button>}
    </section>
  );
}

function Line({ item, onPick }: { item: FeedItem; onPick: Props["onPick"] }) {
  const { id, kind, text, mark, said, speaker, damage, secret } = item;
  if (mark?.kind === "encounter" || mark?.kind === "round") {
    const Heading = mark.kind === "encounter" ? "h4" : "h5";
    return (
      <div class="account-heading" data-mark={mark.kind}>
        <Heading>{mark.title}</Heading>
        <IconButton
          icon={Play}
          size="small"
          label={`Replay from ${mark.title}`}
          onClick={() => onPick({ at: id })}
        />
      </div>
    );
  }
  return (
    <p class="account-line" data-kind={kind} data-mark={mark?.kind} data-hurts={!!damage?.amount}>
      {said ? (
        <>
          <bdi class="feed-speaker">{speaker}</bdi> <bdi class="feed-said">{said}</bdi>
        </>
      ) : (
        text
      )}{" "}
      {secret && kind !== "whisper" && <Badge tone="secret">Secret</Badge>}
    </p>
  );
}
