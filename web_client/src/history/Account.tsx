import { BookOpenText, Play } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { FeedItem } from "../protocol/feed.gen";
import type { Recap, RecapPage } from "../protocol/history.gen";
import { Badge, Button, Empty, IconButton, Isolated } from "../ui";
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
      {paragraphs(items).map((told) => (
        <Paragraph key={told[0].id} told={told} onPick={onPick} />
      ))}
      {more && <Button onClick={more}>Read on</Button>}
    </section>
  );
}

type Told = [FeedItem, ...FeedItem[]];

/** A deed and what came of it are told together. Talk and headings stand alone. */
function paragraphs(items: readonly FeedItem[]): Told[] {
  const alone = ({ mark, speaker }: FeedItem) => mark || speaker;
  const found: Told[] = [];
  for (const item of items) {
    const open = found.at(-1);
    if (open?.[0].at_ms === item.at_ms && !alone(open[0]) && !alone(item)) open.push(item);
    else found.push([item]);
  }
  return found;
}

function Paragraph({ told, onPick }: { told: Told; onPick: Props["onPick"] }) {
  const { id, kind, mark } = told[0];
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
  const hurts = told.some(({ damage }) => damage?.amount);
  return (
    <p class="account-line" data-kind={kind} data-mark={mark?.kind} data-hurts={hurts}>
      {told.map((item) => (
        <Words key={item.id} item={item} />
      ))}
    </p>
  );
}

function Words({ item: { text, said, speaker, damage, secret } }: { item: FeedItem }) {
  if (said) {
    return (
      <>
        <bdi class="feed-speaker">{speaker}</bdi> <bdi class="feed-said">{said}</bdi>
      </>
    );
  }
  return (
    <>
      {damage?.amount ? (
        <strong>
          <Isolated text={text} />
        </strong>
      ) : (
        <Isolated text={text} />
      )}{" "}
      {secret && <Badge tone="secret">Secret</Badge>}{" "}
    </>
  );
}
