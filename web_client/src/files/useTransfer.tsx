import { useSignal } from "@preact/signals";
import { TriangleAlert } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Progress } from "../protocol/files.gen";
import { Button, Meter, Notice } from "../ui";
import type { Watch } from "./socket";

const STAGES: Record<Progress["stage"], string> = {
  sending: "Sending the file",
  checking: "Checking the file",
  copying: "Copying the table",
};

/** Runs one export or import at a time. `status` shows how far it is, or why it failed. */
export function useTransfer() {
  const running = useSignal<AbortController | null>(null);
  const progress = useSignal<Progress | null>(null);
  const failure = useSignal<string | null>(null);
  useEffect(() => () => running.peek()?.abort(), []);

  async function run(work: (watch: Watch) => Promise<void>) {
    if (running.value) return;
    running.value = new AbortController();
    const { signal } = running.value;
    failure.value = null;
    try {
      await work({ signal, onProgress: (latest) => (progress.value = latest) });
    } catch (error) {
      if (!signal.aborted) failure.value = (error as Error).message;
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
