import { useSignal } from "@preact/signals";
import {
  ChevronLeft,
  ChevronRight,
  ListTree,
  Pause,
  Play,
  Radio,
  SkipBack,
  SkipForward,
} from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Replayed } from "../protocol/history.gen";
import { live, news } from "../session/store";
import { Button, IconButton } from "../ui";
import { topLayer } from "../ui/layers";
import { dayAndTime } from "./dates";
import { EyesPicker } from "./eyes";
import {
  begin,
  goTo,
  heading,
  type Place,
  playing,
  playOrPause,
  replayed,
  returnToLive,
  seek,
  speed,
  stepBy,
} from "./playback";

const SPEEDS = [1, 2, 4, 8];

export const replayFrom = (place: Place, onChapters: () => void) =>
  begin(place, <ReplayBar onChapters={onChapters} />);

function ReplayBar({ onChapters }: { onChapters: () => void }) {
  const now = replayed.value;
  if (!now) return null;
  const last = now.feed.at(-1);
  const chapter = now.within.join(" · ") || `Evening ${now.evening}`;
  const unseated = now.role === "spectator" && live.value?.role === "player";
  return (
    <section class="replay" aria-label="Replay">
      <div class="replay-where">
        <p class="replay-chapter">{chapter}</p>
        <p class="muted">
          <strong>Replay</strong> ·{" "}
          {unseated ? "before you joined" : last && dayAndTime(last.at_ms)}
        </p>
      </div>
      <Transport now={now} />
      <Scrubber now={now} chapter={chapter} />
      <div class="replay-tools">
        <IconButton icon={ListTree} label="Chapters and recap" onClick={onChapters} />
        <EyesPicker onChange={() => seek({ by_ms: last?.at_ms })} />
      </div>
      <BackToLive />
    </section>
  );
}

/** It shows when play has gone on behind the replay. */
function BackToLive() {
  const missed = useSignal(false);
  useLayoutEffect(
    () =>
      news.listen(() => {
        missed.value = true;
      }),
    [],
  );
  useLayoutEffect(() => {
    const leave = ({ key, defaultPrevented }: KeyboardEvent) => {
      if (key === "Escape" && !defaultPrevented && !topLayer.peek()) returnToLive();
    };
    addEventListener("keydown", leave);
    return () => removeEventListener("keydown", leave);
  }, []);
  return (
    <Button
      class={missed.value ? "replay-leave replay-missed" : "replay-leave"}
      title={missed.value ? "Play has gone on meanwhile" : undefined}
      variant="primary"
      icon={Radio}
      onClick={returnToLive}
    >
      Back to live
    </Button>
  );
}

function Transport({ now }: { now: Replayed }) {
  function faster() {
    speed.value = SPEEDS[SPEEDS.indexOf(speed.value) + 1] ?? 1;
  }
  return (
    <div class="replay-transport">
      <IconButton
        icon={SkipBack}
        label="Previous chapter"
        onClick={() => goTo(now.previous_chapter)}
      />
      <IconButton icon={ChevronLeft} label="Step back" onClick={() => stepBy(-1)} />
      <IconButton
        class="replay-play"
        variant="plain"
        icon={playing.value ? Pause : Play}
        label={playing.value ? "Pause" : "Play back"}
        onClick={playOrPause}
      />
      <IconButton icon={ChevronRight} label="Step forward" onClick={() => stepBy(1)} />
      <IconButton icon={SkipForward} label="Next chapter" onClick={() => goTo(now.next_chapter)} />
      <Button variant="quiet" class="replay-speed" title="Playback speed" onClick={faster}>
        <span class="sr-only">Speed </span>
        {speed.value}×
      </Button>
    </div>
  );
}

function Scrubber({ now, chapter }: { now: Replayed; chapter: string }) {
  const slider = useRef<HTMLInputElement>(null);
  const step = heading.value ?? now.step;

  // The dialog that began the replay closes just after this is drawn, and hands the focus back.
  useEffect(() => {
    const dialog = document.querySelector("dialog[open]");
    const focus = () => slider.current?.focus();
    if (dialog) dialog.addEventListener("close", focus, { once: true });
    else focus();
  }, []);

  function onKeyDown({ key }: KeyboardEvent) {
    if (key === " ") playOrPause();
  }

  return (
    <div class="replay-scrubber">
      <input
        ref={slider}
        type="range"
        aria-label="Step"
        aria-valuetext={`${now.step} of ${now.steps}, ${chapter}. ${now.feed.at(-1)?.text}`}
        min={1}
        max={now.steps}
        value={step}
        onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
        onKeyDown={onKeyDown}
      />
      <span class="replay-count" aria-hidden>
        {step} / {now.steps}
      </span>
    </div>
  );
}
