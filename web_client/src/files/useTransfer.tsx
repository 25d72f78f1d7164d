import { signal } from "@preact/signals";
import { TriangleAlert } from "lucide-preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Progress } from "../protocol/files.gen";
import { Button, Meter, Notice } from "../ui";
import type { Watch } from "./socket";

const STAGES: Record<Progress["stage"], string> = {
  sending: "Sending the file",
  checking: "Checking the file",
  copying: "Copying",
};

export const newTransfer = () => ({
  running: signal<AbortController | null>(null),
  progress: signal<Progress | null>(null),
  failure: signal<string | null>(null),
});

/**
 * Runs one export or import at a time. `status` shows how far it is, or why it failed.
 * It ends with its component, unless it is given a `lasting` transfer.
 */
export function useTransfer(lasting?: ReturnType<typeof newTransfer>) {
  const own = useMemo(newTransfer, []);
  const { running, progress, failure } = lasting ?? own;
  useEffect(() => () => own.running.peek()?.abort(), []);

  async function run(work: (watch: Watch) => Promise<void>) {
    if (running.value) return;
    running.value = new AbortController();
    const stop = running.value.signal;
    failure.value = null;
    try {
      await work({ signal: stop, onProgress: (latest) => (progress.value = latest) });
    } catch (error) {
      if (!stop.aborted) failure.value = (error as Error).message;
    } finally {
      running.value = progress.value = null;
    }
  }

  const status = (
    <>
      {running.value && progress.value && (
        <Bar progress={progress.value} onCancel={() => running.value?.abort()} />
      )}
      {failure.value && (
        <div role="alert">
          <Notice tone="danger" icon={TriangleAlert}>
            {failure.value}
          </Notice>
        </div>
      )}
    </>
  );
  return { run, status, busy: running.value !== null };
}

function Bar({ progress, onCancel }: { progress: Progress; onCancel: () => void }) {
  const stage = STAGES[progress.stage];
  const percent = Math.floor((100 * progress.done) / Math.max(progress.total, 1));
  // The server has the whole file and is finishing, so hanging up would not stop it.
  const tooLate = progress.stage === "checking" && percent === 100;
  return (
    <div class="row">
      <div class="grow">
        <p class="small" role="status">
          {stage}…
        </p>
        <Meter label={stage} value={percent} max={100} tone="accent" />
      </div>
      <Button size="small" variant="quiet" disabled={tooLate} onClick={onCancel}>
        Cancel
      </Button>
    </div>
  );
}
