import type { ComponentChildren } from "preact";
import type { SheetView, UntoldCharacter } from "../../protocol/untold/views.gen";
import { Meter, Term, type Tone } from "../../ui";
import { ASPECTS, capital, signed } from "./words";

interface UpBarProps {
  character: UntoldCharacter;
  sheet: SheetView;
  /** Drawn beside the bar's key. */
  children?: ComponentChildren;
}

/** UP, Buffer and VIT, over the bar that shows where the UP has gone. */
export function UpBar({ character, sheet, children }: UpBarProps) {
  const up = character.up ?? 0;
  const parts: { label: string; value: number; tone: Tone; hatched?: boolean }[] = [
    { label: "deck", value: sheet.deck_up, tone: "info" },
    { label: "Hot Swaps", value: sheet.swaps_up, tone: "accent" },
    { label: "free", value: sheet.free_up, tone: "good" },
    { label: "damage", value: sheet.total_up - up, tone: "danger", hatched: true },
  ];
  const segments = parts.filter(({ value }) => value > 0);
  const figures = { UP: up, Buffer: character.buffer, VIT: character.vit };
  return (
    <>
      <dl class="untold-figures">
        {Object.entries(figures).map(([word, value]) => (
          <div key={word}>
            <dt>
              <Term>{word}</Term>
            </dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Meter label="UP" max={sheet.total_up + sheet.over_up} segments={segments} />
      <div class="row">
        <p class="untold-key grow" aria-hidden>
          {segments.map(({ label, value, tone }) => (
            <span key={label} data-tone={tone}>
              {value} {label}
            </span>
          ))}
          {sheet.over_up > 0 && <strong>{sheet.over_up} over</strong>}
        </p>
        {children}
      </div>
    </>
  );
}

export function Aspects({ sheet: { bonuses, boost } }: { sheet: SheetView }) {
  return (
    <table class="untold-aspects">
      <thead>
        <tr>
          <td />
          {["ATK", "DEF", "Boost"].map((word) => (
            <th key={word} scope="col">
              <Term>{word}</Term>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {ASPECTS.map((aspect) => (
          <tr key={aspect}>
            <th scope="row">{capital(aspect)}</th>
            <td>{signed(bonuses[`${aspect}_atk`] ?? 0)}</td>
            <td>{signed(bonuses[`${aspect}_def`] ?? 0)}</td>
            <td>
              {boost[aspect]} of {Math.max(0, bonuses[`${aspect}_boost`] ?? 0)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
