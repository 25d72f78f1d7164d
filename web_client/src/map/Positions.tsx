/** The map in words: who stands where, how far apart, and a way to move without pointing. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Game } from "../games/game";
import type { Measures } from "../protocol/measuring.gen";
import { canAct, lens } from "../session/store";
import { announce, Button, bind, Dialog, Field, openDialog, submits } from "../ui";
import { chart, standpoint, type Token, tokenOf, tokens } from "./board";
import { isOn, SQUARE_FT, squareName, squareNamed } from "./geometry";
import { bearing, measureQuery, useAnswer } from "./measuring";
import { type Move, make, moveOf } from "./moves";
import { Face, standing } from "./Tokens";
import { DoorList } from "./walls/DoorList";

export function openPositions(game: Game): void {
  openDialog((close) => (
    <Dialog title="Positions and distances" onClose={close}>
      <Positions game={game} />
    </Dialog>
  ));
}

function Positions({ game }: { game: Game }) {
  const chosen = useSignal(standpoint.peek()?.id ?? game.whoIsUp() ?? "");
  const from = tokenOf(chosen.value) ?? tokens.value[0];
  const { name, columns, rows } = chart.value;
  const corner = squareName([columns - 1, rows - 1]);
  return (
    <div class="stack">
      <p class="muted small">
        {name} runs from A1 in the northwest to {corner} in the southeast. A square is {SQUARE_FT}{" "}
        ft. {!from && "Nobody is on it."}
      </p>
      {from && (
        <>
          <Field label="Measure from">
            <select {...bind(chosen)} value={from.id}>
              {tokens.value.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </Field>
          <Distances from={from} game={game} />
          <DoorList from={from} />
          {from.mine && canAct.value && <MoveForm token={from} />}
        </>
      )}
    </div>
  );
}

function Distances({ from, game }: { from: Token; game: Game }) {
  const others = tokens.value.filter((token) => token !== from);
  // Lines are known only of the present.
  const query = measureQuery(lens.value ? { ...from, id: undefined } : from, others);
  const measures = useAnswer<Measures>(query, chart.value.walls);
  const feet = (token: Token) => measures?.feet[others.indexOf(token)];
  const nearestFirst = [from, ...[...others].sort((a, b) => (feet(a) ?? 0) - (feet(b) ?? 0))];
  return (
    <table class="map-positions">
      <thead>
        <tr>
          <th scope="col">Who</th>
          <th scope="col">Square</th>
          <th scope="col">Distance</th>
        </tr>
      </thead>
      <tbody>
        {nearestFirst.map((token) => (
          <tr key={token.id}>
            <th scope="row">
              <span class="row">
                <Face token={token} />
                <span class="grow">
                  {token.name}
                  <small class="muted">
                    {[token.side, ...standing(token, game).words].join(", ")}
                  </small>
                </span>
              </span>
            </th>
            <td>{squareName(token.at)}</td>
            <td>
              {token === from ? "here" : bearing(feet(token), from, token)}
              {measures?.no_line?.includes(token.id) && (
                <small class="muted">no line of sight</small>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function MoveForm({ token }: { token: Token }) {
  const typed = useSignal("");
  const error = useSignal<string | null>(null);
  const to = squareNamed(typed.value);
  const square = to && isOn(chart.value, to) ? to : null;
  const move = useSignal<Move | null>(null);
  useEffect(() => {
    const wanted = new AbortController();
    move.value = null;
    if (!square) return;
    moveOf(token, square).then((found) => {
      if (!wanted.signal.aborted) move.value = found;
    });
    return () => wanted.abort();
  }, [`${square}`, `${token.at}`]);

  async function submit() {
    error.value = square ? null : "Name a square on the map by its column and row, such as C4.";
    if (!square || !(await make(token, await moveOf(token, square)))) return;
    announce(`${token.name} is at ${squareName(square)}.`);
    typed.value = "";
  }
  return (
    <form class="map-move" onSubmit={submits(submit)}>
      <Field
        label={`Move ${token.name} to`}
        help={move.value?.words || "Such as C4"}
        error={error.value}
      >
        <input autocomplete="off" autocapitalize="characters" {...bind(typed)} />
      </Field>
      <Button type="submit">Move</Button>
    </form>
  );
}
