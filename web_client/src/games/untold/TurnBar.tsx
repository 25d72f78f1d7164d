import { Check } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Wait } from "../../protocol/untold/views.gen";
import { Emblem, Term } from "../../ui";
import { nameOf, untold } from "./table";

const listed = new Intl.ListFormat("en");
const WAITS: [Wait["kind"], string][] = [
  ["answer", "play or pass"],
  ["downgrade", "Downgrade"],
  ["initiative", "roll Initiative"],
];

export function TurnBar() {
  const { combat, characters } = untold();
  const status = waitingFor();
  const order = useRef<HTMLOListElement>(null);
  // Where the order is one line, it starts with whoever is up. The page itself must not scroll.
  useLayoutEffect(() => {
    const frame = requestAnimationFrame(() => startAtCurrent(order.current));
    return () => cancelAnimationFrame(frame);
  }, [combat?.turn]);
  if (!combat && !status) return null;
  return (
    <div class="untold-strip">
      {combat && (
        <p class="untold-round">
          <Term>Round</Term> {combat.round}
        </p>
      )}
      {!!combat?.order.length && (
        <ol ref={order} class="untold-order" aria-label="Initiative order" tabIndex={0}>
          {combat.order.map(({ character, initiative, acted }) => (
            <li
              key={character}
              aria-current={character === combat.turn || undefined}
              data-acted={acted || undefined}
            >
              <Emblem name={nameOf(character)} tone={characters[character]?.side} />
              {nameOf(character)} <strong>{initiative}</strong>
              {acted && <Check role="img" aria-label="has acted" />}
            </li>
          ))}
        </ol>
      )}
      <p class="untold-status">{status}</p>
    </div>
  );
}

function startAtCurrent(list: HTMLElement | null): void {
  const up = list?.querySelector("[aria-current]");
  if (list && up) list.scrollBy(up.getBoundingClientRect().x - list.getBoundingClientRect().x, 0);
}

function waitingFor(): string | null {
  const { waiting, combat } = untold();
  for (const [kind, task] of WAITS) {
    const names = waiting.filter((wait) => wait.kind === kind).map((w) => nameOf(w.character));
    const named = names.length > 3 ? [...names.slice(0, 2), `${names.length - 2} more`] : names;
    if (names.length) return `Waiting for ${listed.format(named)} to ${task}`;
  }
  return combat?.turn ? `${nameOf(combat.turn)}’s turn` : null;
}
