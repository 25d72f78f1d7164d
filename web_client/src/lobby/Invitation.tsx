import { useSignal } from "@preact/signals";
import { gameName } from "../games/registry";
import type { AwaySeat, Door } from "../protocol/frames.gen";
import { keep, recall } from "../session/preferences";
import { Button, bind, Emblem, Field, submits } from "../ui";
import { Knocking, useKnock } from "./Knocking";
import { focusOnce, ReturnButtons, useHeldSeats } from "./returning";

interface Props {
  table: string;
  invitation: string;
  door: Door;
  problem?: string;
  onEnter: (name: string) => void;
}

/** Going back to a seat comes first, so that Enter never makes a second one. */
export function Invitation({ table, invitation, door, problem, onEnter }: Props) {
  const held = useHeldSeats(table).filter(({ role }) => role === "player");
  const away = (door.away ?? []).filter(({ seat }) => !held.some((each) => each.seat === seat));
  const lastName = recall("name", "");
  const returning = held.length > 0 || away.some((each) => each.name === lastName);
  const name = useSignal(returning ? "" : lastName);
  const { knock, begin, end } = useKnock(table);
  const namesake = away.find((each) => each.name.toLowerCase() === name.value.trim().toLowerCase());

  function enter() {
    keep("name", name.value.trim());
    onEnter(name.value.trim());
  }

  return (
    <div class="panel invitation">
      <p class="eyebrow">Invitation · {gameName(door.game)}</p>
      <h1>{door.name}</h1>
      {knock ? (
        <Knocking table={table} invitation={invitation} knock={knock} onEnd={end} />
      ) : (
        <>
          <ReturnButtons seats={held} />
          {away.length > 0 && (
            <AwaySeats seats={away} likely={held.length ? null : lastName} onPick={begin} />
          )}
          <form class="stack" onSubmit={submits(enter)}>
            {away.length + held.length > 0 && <h2 class="eyebrow">New here?</h2>}
            <Field
              label="Your name"
              help={
                namesake
                  ? `${namesake.name} has a seat already. If that is you, choose it above.`
                  : "What the others will call you."
              }
              error={problem}
            >
              <input
                ref={returning || away.length ? undefined : focusOnce}
                required
                pattern=".*\S.*"
                maxLength={80}
                autocomplete="nickname"
                {...bind(name)}
              />
            </Field>
            <Button
              type="submit"
              variant={held.length || namesake ? "plain" : "primary"}
              size="large"
            >
              {held.length ? "Take a new seat" : "Take a seat"}
            </Button>
          </form>
          {held.length === 0 && (
            <p class="muted small">
              Already seated on another device? Close the table there and reload this page, or open{" "}
              <strong>My seat’s link</strong> from its menu.
            </p>
          )}
        </>
      )}
    </div>
  );
}

interface AwayProps {
  seats: AwaySeat[];
  /** The name that was last used in this browser. */
  likely: string | null;
  onPick: (seat: AwaySeat) => void;
}

function AwaySeats({ seats, likely, onPick }: AwayProps) {
  return (
    <section class="stack" aria-labelledby="away-seats">
      <h2 id="away-seats" class="eyebrow">
        Played here before?
      </h2>
      <div class="away-seats">
        {seats.map((each) => (
          <button
            key={each.seat}
            ref={each.name === likely ? focusOnce : undefined}
            type="button"
            class="button button-plain button-large"
            aria-label={`I am ${each.name}`}
            onClick={() => onPick(each)}
          >
            <Emblem name={each.name} tone="party" />
            <bdi>{each.name}</bdi>
          </button>
        ))}
      </div>
      <p class="muted small">Choose your seat, and the GM will let you in.</p>
    </section>
  );
}
