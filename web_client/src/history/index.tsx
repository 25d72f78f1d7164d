import "./history.css";
import { useSignal } from "@preact/signals";
import { BookOpenText, Download, ListTree, Play } from "lucide-preact";
import type { Evenings } from "../protocol/history.gen";
import { preference } from "../session/preferences";
import { Button, Checkbox, Dialog, openDialog, Tabs } from "../ui";
import { Account } from "./Account";
import { Chapters } from "./Chapters";
import { dayOf, hoursOf } from "./dates";
import { downloadRecap } from "./download";
import { askedAs, EyesPicker, eyes } from "./eyes";
import { type Place, replayed, seek } from "./playback";
import { replayFrom } from "./ReplayBar";
import { Totals } from "./Totals";
import { usePages } from "./usePages";

const TABS = [
  { id: "recap", label: "Recap", icon: BookOpenText },
  { id: "chapters", label: "Chapters", icon: ListTree },
] as const;

const withTalk = preference("recap-talk", true);

export function HistoryDialog({ onClose }: { onClose: () => void }) {
  const tab = useSignal<"recap" | "chapters">(replayed.peek() ? "chapters" : "recap");
  const chosen = useSignal(replayed.peek()?.evening ?? null);
  const as = eyes.value ? askedAs() : {};
  const evenings = usePages<Evenings>({ type: "evenings", ...as }).pages[0]?.evenings ?? [];
  const evening = evenings.find(({ number }) => number === chosen.value) ?? evenings.at(-1);
  const about = { ...as, evening: evening?.number };
  const talk = withTalk.value;

  async function replay(place: Place) {
    await replayFrom(place, () => openDialog((close) => <HistoryDialog onClose={close} />));
    onClose();
  }

  function changeEyes() {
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
                chosen.value = Number(event.currentTarget.value);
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
