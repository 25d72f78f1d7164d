import "./replay.css";
import "./charts.css";
import "./history.css";
import { useSignal } from "@preact/signals";
import { BookOpenText, Download, ListTree, Play } from "lucide-preact";
import type { Evening, Evenings } from "../protocol/history.gen";
import { preference } from "../session/preferences";
import { Button, Checkbox, Dialog, openDialog, Tabs } from "../ui";
import { Account } from "./Account";
import { Chapters } from "./Chapters";
import { dayOf, hoursOf } from "./dates";
import { downloadRecap } from "./download";
import { askedAs, EyesPicker, keepEyes } from "./eyes";
import { type Place, replayed, seek } from "./playback";
import { replayFrom } from "./ReplayBar";
import { Totals } from "./Totals";
import { usePages } from "./usePages";

const TABS = [
  { id: "recap", label: "Recap", icon: BookOpenText },
  { id: "chapters", label: "Chapters", icon: ListTree },
] as const;

const withTalk = preference("recap-talk", true);

type Span = Pick<Evening, "from_ms" | "to_ms">;

/** The evening being replayed, or else the latest with play in it. */
const opening = (evenings: readonly Evening[]) =>
  evenings.find(({ number }) => number === replayed.peek()?.evening) ??
  evenings.filter(({ played }) => played).at(-1) ??
  evenings.at(-1);

function nearest(evenings: readonly Evening[], span: Span): Evening | undefined {
  // Where two overlap, this is less than nought by the time that they share.
  const gap = ({ from_ms, to_ms }: Span) =>
    Math.max(from_ms, span.from_ms) - Math.min(to_ms, span.to_ms);
  return [...evenings].sort((a, b) => gap(a) - gap(b))[0];
}

export function HistoryDialog({ onClose }: { onClose: () => void }) {
  const tab = useSignal<"recap" | "chapters">(replayed.peek() ? "chapters" : "recap");
  // Each viewer numbers the evenings differently, so the choice is kept as a span of time.
  const chosen = useSignal<Span | null>(null);
  const as = askedAs();
  const evenings = usePages<Evenings>({ type: "evenings", ...as }).pages[0]?.evenings ?? [];
  const evening = chosen.value ? nearest(evenings, chosen.value) : opening(evenings);
  const about = { ...as, evening: evening?.number };
  const talk = withTalk.value;

  async function replay(place: Place) {
    keepEyes();
    await replayFrom(place, () => openDialog((close) => <HistoryDialog onClose={close} />));
    onClose();
  }

  function changeEyes() {
    chosen.value ??= evening ?? null;
    const shown = replayed.value?.feed.at(-1);
    if (shown) seek({ by_ms: shown.at_ms });
  }

  const footer = evening && (
    <>
      <Button icon={Download} onClick={() => downloadRecap({ ...about, talk })}>
        Markdown
      </Button>
      <Button variant="primary" icon={Play} onClick={() => replay({ step: evening.first_step })}>
        Replay this evening
      </Button>
    </>
  );

  return (
    <Dialog title="History" size="large" onClose={onClose} footer={footer}>
      <div class="history">
        <div class="history-picks">
          <label class="history-pick">
            <span class="sr-only">Evening</span>
            <select
              value={evening?.number}
              onChange={(event) => {
                const wanted = Number(event.currentTarget.value);
                chosen.value = evenings.find(({ number }) => number === wanted) ?? null;
              }}
            >
              {[...evenings].reverse().map((each) => (
                <option key={each.number} value={each.number}>
                  Evening {each.number} · {dayOf(each)}
                </option>
              ))}
            </select>
          </label>
          <p class="muted small grow">{evening && hoursOf(evening)}</p>
          <EyesPicker onChange={changeEyes} />
        </div>
        <Tabs
          label="History"
          tabs={TABS}
          current={tab.value}
          onChange={(id) => {
            tab.value = id;
          }}
        >
          {!evening ? (
            <p class="history-waiting" role="status">
              Reading the log…
            </p>
          ) : tab.value === "chapters" ? (
            <Chapters about={about} onPick={replay} />
          ) : (
            <div class="recap">
              <Totals about={about} />
              <Account about={{ ...about, talk }} onPick={replay}>
                <Checkbox
                  label="With table talk"
                  checked={talk}
                  onChange={(on) => {
                    withTalk.value = on;
                  }}
                />
              </Account>
            </div>
          )}
        </Tabs>
      </div>
    </Dialog>
  );
}
