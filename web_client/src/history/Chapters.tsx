import { ListTree, Play } from "lucide-preact";
import type { Chapter, ListChapters, Chapters as Page } from "../protocol/history.gen";
import { Button, Empty } from "../ui";
import type { Place } from "./playback";
import { usePages } from "./usePages";

interface Props {
  about: Omit<ListChapters, "type">;
  onPick: (place: Place) => unknown;
}

export function Chapters({ about, onPick }: Props) {
  const { pages, more } = usePages<Page>({ type: "chapters", ...about });
  const encounters = byEncounter(pages.flatMap((page) => page.chapters));
  if (pages.length > 0 && encounters.length === 0) {
    return (
      <Empty icon={ListTree} title="No chapters this evening">
        <p>Encounters and their Rounds are listed here. The evening can be replayed without.</p>
      </Empty>
    );
  }
  return (
    <div class="stack">
      <ol class="chapters">
        {encounters.map(({ title, step, rounds }) => (
          <li key={`${step} ${title}`}>
            <Button variant="quiet" class="chapter" icon={Play} onClick={() => onPick({ step })}>
              {title}
            </Button>
            <div class="row">
              {rounds.map((round) => (
                <Button key={round.step} size="small" onClick={() => onPick({ step: round.step })}>
                  {round.title}
                </Button>
              ))}
            </div>
          </li>
        ))}
      </ol>
      {more && <Button onClick={more}>Show later chapters</Button>}
    </div>
  );
}

function byEncounter(chapters: readonly Chapter[]) {
  const encounters: { title: string; step: number; rounds: Chapter[] }[] = [];
  for (const chapter of chapters) {
    const { kind, title, step } = chapter;
    if (kind === "encounter") encounters.push({ title, step, rounds: [] });
    else if (encounters.length > 0) encounters.at(-1)?.rounds.push(chapter);
    else encounters.push({ title: "From the evening before", step, rounds: [chapter] });
  }
  return encounters;
}
