/** Each chart is a table with its bars drawn in, so it reads the same to eye and screen reader. */
import type { Totals as Page, RecapTotals, Tally } from "../protocol/history.gen";
import { usePages } from "./usePages";

const sum = (numbers: readonly number[]) => numbers.reduce((a, b) => a + b, 0);
const share = (part: number, whole: number) => `${(100 * part) / Math.max(whole, 1)}%`;

function meanFace(d20s: readonly number[]): string {
  const pips = sum(d20s.map((times, index) => times * (index + 1)));
  return (Math.round((10 * pips) / sum(d20s)) / 10).toFixed(1);
}

export function Totals({ about }: { about: Omit<RecapTotals, "type"> }) {
  const { tallies = [], others } =
    usePages<Page>({ type: "recap_totals", ...about }).pages[0] ?? {};
  const fighters = tallies.filter(
    (each) => each.dealt || each.taken || each.dealt_unknown || each.taken_unknown,
  );
  const rollers = tallies.filter(({ d20s }) => sum(d20s));
  if (tallies.length === 0) return null;
  return (
    <section class="totals" aria-label="Totals">
      {fighters.length > 0 && <Damage tallies={fighters} />}
      {rollers.length > 0 && <Rolls tallies={rollers} />}
      {!!others && <p class="muted small">And {others} more.</p>}
    </section>
  );
}

function Damage({ tallies }: { tallies: readonly Tally[] }) {
  const most = Math.max(...tallies.flatMap(({ dealt, taken }) => [dealt, taken]));
  return (
    <table class="chart">
      <caption>Damage</caption>
      <thead>
        <tr>
          <th scope="col">Character</th>
          <th scope="col">Dealt</th>
          <th scope="col">Taken</th>
        </tr>
      </thead>
      <tbody>
        {tallies.map(({ character, name, side, dealt, taken, dealt_unknown, taken_unknown }) => (
          <tr key={character} data-tone={side}>
            <th scope="row">{name}</th>
            <Bar amount={dealt} more={dealt_unknown} most={most} kind="dealt" />
            <Bar amount={taken} more={taken_unknown} most={most} kind="taken" />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Bar(props: { amount: number; more?: boolean; most: number; kind: string }) {
  const { amount, more, most, kind } = props;
  return (
    <td title={more ? "Not every amount was told" : undefined}>
      <span class="chart-row">
        <span class="chart-figure">{more ? (amount ? `${amount}+` : "–") : amount}</span>
        <span class="grow">
          <span class={`chart-bar chart-${kind}`} style={{ width: share(amount, most) }} />
        </span>
      </span>
    </td>
  );
}

function Rolls({ tallies }: { tallies: readonly Tally[] }) {
  const most = Math.max(...tallies.flatMap(({ d20s }) => d20s));
  return (
    <table class="chart chart-rolls">
      <caption>d20 rolls</caption>
      <thead>
        <tr>
          <th scope="col">Character</th>
          <th scope="col">Faces, 1 to 20</th>
          <th scope="col">Rolls</th>
          <th scope="col">Mean</th>
        </tr>
      </thead>
      <tbody>
        {tallies.map(({ character, name, side, d20s }) => (
          <tr key={character} data-tone={side}>
            <th scope="row">{name}</th>
            <td>
              <Faces d20s={d20s} most={most} />
            </td>
            <td>{sum(d20s)}</td>
            <td>{meanFace(d20s)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Faces({ d20s, most }: { d20s: readonly number[]; most: number }) {
  const often = (times: number) => ["never", "once", "twice"][times] ?? `${times} times`;
  const words = d20s.map((times, index) => `${index + 1} ${often(times)}`);
  return (
    <span class="chart-faces" role="img" aria-label={words.filter((_, i) => d20s[i]).join(", ")}>
      {d20s.map((times, index) => (
        <span key={index} title={words[index]} style={{ height: share(times, most) }} />
      ))}
    </span>
  );
}
