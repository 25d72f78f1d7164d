import "./tactics.css";
import { useSignal } from "@preact/signals";
import { FlaskConical } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { packOf } from "../gm/pack";
import type { Simulation } from "../protocol/tactics.gen";
import { ask, onFrame, outbox, view } from "../session/store";
import { Button, Dialog, Field, Notice } from "../ui";
import { percent } from "../ui/odds";
import { Results } from "./Results";

const RUNS = [50, 200, 1000];
const stop = () => ask({ type: "stop_simulating" }, { quiet: true });

/** Simulates a fight. Nothing of it is stored, or shown to the players. */
export function TryFight({ scene: first = "", onClose }: { scene?: string; onClose: () => void }) {
  const scene = useSignal(first);
  const runs = useSignal(200);
  const finished = useSignal<number | null>(null);
  const result = useSignal<Simulation | null>(null);
  const problem = useSignal("");
  const running = finished.value !== null;
  const scenes = Object.entries(packOf(view.value).scenes ?? {});

  useLayoutEffect(() => () => void (finished.peek() !== null && stop()), [finished]);

  async function run() {
    [finished.value, result.value, problem.value] = [0, null, ""];
    const stopListening = onFrame("simulated", (frame) => {
      finished.value = frame.runs;
    });
    const query = { type: "simulate", runs: runs.value, scene: scene.value || undefined };
    const reply = await outbox.request({ type: "ask", query });
    stopListening();
    finished.value = null;
    if (reply.type === "refused") problem.value = reply.message;
    if (reply.type === "answer") result.value = reply.result as Simulation;
  }

  const footer = (
    <Button
      variant={running ? "plain" : "primary"}
      icon={running ? undefined : FlaskConical}
      onClick={() => void (running ? stop() : run())}
    >
      {running ? "Cancel" : `Run ${runs.value} fights`}
    </Button>
  );
  return (
    <Dialog title="Try this fight" onClose={onClose} footer={footer}>
      <div class="stack">
        <fieldset class="trial-choices" aria-label="What to try" disabled={running}>
          <Field label="The party against">
            <select
              value={scene.value}
              onChange={({ currentTarget }) => {
                [scene.value, result.value, problem.value] = [currentTarget.value, null, ""];
              }}
            >
              <option value="">What is on stage</option>
              {scenes.map(([id, { name }]) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </Field>
          <Field label="Fights">
            <select
              value={runs.value}
              onChange={({ currentTarget }) => (runs.value = Number(currentTarget.value))}
            >
              {RUNS.map((count) => (
                <option key={count}>{count}</option>
              ))}
            </select>
          </Field>
        </fieldset>
        <p class="muted small">
          Both sides are played by the tactician, and powers that are only free text are not
          counted. The party starts as it is now. Nothing changes at the table.
        </p>
        {running && (
          <label class="trial-progress small">
            {finished.value ? `${finished.value} of ${runs.value} fights` : "Getting ready"}
            <progress max={runs.value} value={finished.value ?? 0} />
          </label>
        )}
        <div role="status">
          {problem.value && <Notice tone="danger">{problem.value}</Notice>}
          {!!result.value?.runs && <Verdict result={result.value} />}
        </div>
        {!!result.value?.runs && <Results result={result.value} />}
      </div>
    </Dialog>
  );
}

function Verdict({ result: { runs, party_wins, rounds } }: { result: Simulation }) {
  return (
    <p>
      <strong class="trial-verdict">
        The party wins {percent(party_wins / runs)} of the time.
      </strong>
      <span class="muted small">
        That is {party_wins} of {runs} fights, which last {rounds.toFixed(1)} Rounds on average.
      </span>
    </p>
  );
}
