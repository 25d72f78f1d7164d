import "./builder.css";
import type { Verdict } from "../protocol/rehearsal.gen";
import { Meter } from "../ui";

interface Props {
  verdict: Verdict | null;
  sum?: { spent: number; total: number; unit: string; remark?: string };
  warnings?: readonly string[];
  /** What to say when the server finds no fault. */
  legal: string;
}

/** The foot of a builder: what is spent, and the server's word on it. */
export function Tally({ verdict, sum, warnings = [], legal }: Props) {
  const faults = [verdict?.refusal?.message, ...warnings].filter(Boolean);
  const fits = !!sum && sum.spent <= sum.total;
  return (
    <div class="builder-tally">
      {sum && (
        <>
          <p>
            <strong>
              {sum.spent} of {sum.total} {sum.unit}
            </strong>
            {fits && sum.remark}
          </p>
          <Meter
            label={`${sum.unit} spent`}
            value={sum.spent}
            max={sum.total}
            tone={fits ? "info" : "danger"}
          />
        </>
      )}
      <p role="status" class={faults.length ? "builder-faults" : "muted"}>
        {verdict && (faults.join("\n") || legal)}
      </p>
    </div>
  );
}
