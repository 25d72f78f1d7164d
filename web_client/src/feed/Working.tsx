import type { Die, Sum } from "../protocol/feed.gen";
import { Badge, Isolated } from "../ui";

const signed = (value: number) => (value < 0 ? `−${-value}` : `+${value}`);

/** A number with its dice, which opens to show how it was reached. */
export function Working({ sum }: { sum: Sum }) {
  const dice = sum.parts.flatMap((part) => part.dice ?? []);
  const line = (
    <>
      <span class="sum-label">
        <Isolated text={sum.label} />
      </span>
      {sum.entered && <Badge>Real dice</Badge>}
      <span class="sum-dice">
        {dice.map((die, index) => (
          <Face key={index} die={die} />
        ))}
      </span>
      <strong class="sum-total">{String(sum.total).replace("-", "−")}</strong>
    </>
  );
  if (sum.parts.length === 0) return <div class="sum sum-line">{line}</div>;
  return (
    <details class="sum">
      <summary class="sum-line">{line}</summary>
      <dl class="sum-parts">
        {sum.parts.map((part, index) => (
          <div key={index}>
            <dt>
              <Isolated text={part.label} />
            </dt>
            <dd>{index === 0 && part.value >= 0 ? part.value : signed(part.value)}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}

function Face({ die: { sides, face, dropped } }: { die: Die }) {
  const label = `d${sides}: ${face}${dropped ? ", dropped" : ""}`;
  return (
    <span
      class={dropped ? "die die-dropped" : "die"}
      role="img"
      aria-label={label}
      title={label}
      data-sides={sides}
      data-best={(face === sides && !dropped) || undefined}
    >
      {face}
    </span>
  );
}
