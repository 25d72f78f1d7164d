/** Each chart is a table with its bars drawn in, so it reads the same to eye and screen reader. */
import "../history/charts.css";
import type { Length, Simulation } from "../protocol/tactics.gen";
import { Meter } from "../ui";

const LENGTHS_SHOWN = 8;

type Outcomes = Pick<Length, "runs" | "party_wins" | "party_losses">;

const split = ({ runs, party_wins, party_losses }: Outcomes) =>
  [
    { label: "won", value: party_wins, tone: "party" },
    { label: "lost", value: party_losses, tone: "foe", hatched: true },
    { label: "undecided", value: runs - party_wins - party_losses, tone: "muted" },
  ] as const;

export function Results({ result }: { result: Simulation }) {
  const { runs, fallers } = result;
  const percent = (count: number) => `${Math.round((100 * count) / runs)}%`;
  const lengths = banded(result.lengths);
  const commonest = Math.max(...lengths.map((each) => each.runs));
  return (
    <section class="totals trial-results" aria-label="Results">
      <div>
        <Meter label="Fights" max={runs} segments={split(result)} />
        <ul class="trial-legend small">
          {split(result).map(
            ({ label, value, tone }) =>
              value > 0 && (
                <li key={label} data-tone={tone}>
                  {value} {label}
                </li>
              ),
          )}
        </ul>
      </div>
      <table class="chart">
        <caption>How long it takes</caption>
        <tbody>
          {lengths.map((each) => (
            <tr key={each.words}>
              <th scope="row">{each.words}</th>
              <td>
                <span class="chart-row">
                  <span class="chart-figure">{percent(each.runs)}</span>
                  <Meter label={each.words} max={commonest} segments={split(each)} />
                </span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <table class="chart">
        <caption>Who falls</caption>
        <tbody>
          {fallers.map(({ name, side, falls }, index) => (
            <tr key={index}>
              <th scope="row">{name}</th>
              <td>
                <span class="chart-row">
                  <span class="chart-figure">{percent(falls)}</span>
                  <Meter label={`${name} falls`} max={runs} value={falls} tone={side} />
                </span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** In even bands of Rounds, few enough to take in. */
function banded(lengths: readonly Length[]) {
  const least = lengths[0]?.rounds ?? 1;
  const span = (lengths.at(-1)?.rounds ?? least) - least + 1;
  const width = Math.ceil(span / LENGTHS_SHOWN);
  return Array.from({ length: Math.ceil(span / width) }, (_, band) => {
    const from = least + band * width;
    const within = lengths.filter(({ rounds }) => rounds >= from && rounds < from + width);
    const total = (key: keyof Outcomes) => within.reduce((sum, each) => sum + each[key], 0);
    const rounds = width > 1 ? `${from} to ${from + width - 1}` : from;
    return {
      words: `${rounds} ${rounds === 1 ? "Round" : "Rounds"}`,
      runs: total("runs"),
      party_wins: total("party_wins"),
      party_losses: total("party_losses"),
    };
  });
}
