import { useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import { Tally } from "../../builder/Tally";
import { useFinder } from "../../builder/useFinder";
import { useVerdict } from "../../builder/useVerdict";
import type { Verdict } from "../../protocol/rehearsal.gen";
import type { Card } from "../../protocol/untold/pack.gen";
import type { DeckForecast } from "../../protocol/untold/views.gen";
import { useDraft } from "../../session/drafts";
import { isGm, send } from "../../session/store";
import { Button, bind, Checkbox, Dialog, Field, submits } from "../../ui";
import { KnownCard } from "./CardFace";
import { untold } from "./table";
import { barOf, typeOf } from "./words";

const SHOWN_AT_ONCE = 60;
const SHELVES: Record<string, (card: Card) => boolean> = {
  "Race or Minion": ({ kind }) => kind === "race" || kind === "minion",
  Aspects: ({ kind, hot }) => kind === "aspect" && !hot,
  "Powers, Traits and Skills": ({ kind = "power", hot }) => kind === "power" && !hot,
  "Hot Swaps, which cost nothing until played": ({ hot }) => !!hot,
};

export function DeckBuilder({ character, close }: { character?: string; close: () => void }) {
  const { characters, cards, buildable, budget_up } = untold();
  const owner = characters[character ?? ""];
  const held = owner?.sheet?.proposal ?? owner?.sheet?.owned ?? [];
  // A draft is of the deck as it then stood, so it cannot drop a card that was awarded since.
  const deck = `deck.${character ?? "new"}.${held}`;
  const [picked, forgetCards] = useDraft<readonly string[]>(`${deck}.cards`, held);
  const [name, forgetName] = useDraft(`${deck}.name`, "");
  const [points] = useDraft(`${deck}.points`, String(budget_up));
  const [side] = useDraft<"party" | "ally" | "foe">(`${deck}.side`, "foe");
  const [arrives] = useDraft<"seen" | "hidden" | "offstage">(`${deck}.arrives`, "seen");
  const shown = useSignal(SHOWN_AT_ONCE);
  const form = useId();

  const gmFields = isGm.value && {
    up: Number(points.value) || 1,
    side: side.value,
    hidden: arrives.value === "hidden",
    offstage: arrives.value === "offstage",
  };
  const command = character
    ? { type: "rework_deck", character, cards: picked.value }
    : { type: "build_character", name: "New", cards: picked.value, ...gmFields };
  const verdict = useVerdict(command);
  const offered = new Set([...buildable, ...(owner?.sheet?.collection ?? [])]);

  const listed = [...offered].flatMap((id) => (cards[id] ? [{ id, card: cards[id] }] : []));
  const types = [...new Set(listed.map(({ card }) => typeOf(card)))].sort();
  const ofType = (type: string) => (each: { card: Card }) => typeOf(each.card) === type;
  const finder = useFinder(listed, {
    noun: "cards",
    wordsOf: ({ card }) => [card.name, card.text, typeOf(card), ...barOf(card)].join(" "),
    filters: {
      "In the deck": ({ id }) => picked.value.includes(id),
      "Hot Swaps": ({ card }) => card.hot,
      ...Object.fromEntries(types.map((type) => [type, ofType(type)])),
    },
  });
  const shelves = Object.entries(SHELVES)
    .map(([shelf, holds]) => ({ shelf, held: finder.found.filter(({ card }) => holds(card)) }))
    .filter(({ held }) => held.length > 0);

  async function save() {
    const answer = await send(character ? command : { ...command, name: name.value });
    if (answer.type !== "done") return;
    forgetCards();
    forgetName();
    close();
  }

  /** Picking a rank puts the family's other rank back. */
  function pick(card: string, on: boolean) {
    const family = cards[card]?.family;
    const rest = picked.value.filter(
      (id) => id !== card && !(family && cards[id]?.family === family),
    );
    picked.value = on ? [...rest, card] : rest;
  }

  const footer = (
    <>
      <DeckTally verdict={verdict} />
      <Button type="submit" form={form} variant="primary">
        {character ? "Save the deck" : "Create the character"}
      </Button>
    </>
  );
  const title = owner ? `Rework ${owner.name}’s deck` : "Build a deck";
  return (
    <Dialog title={title} size="large" onClose={close} footer={footer}>
      <form id={form} class="stack" onSubmit={submits(save)}>
        {character ? (
          <p class="muted small">Damage and Banes stay. The GM may have to approve the new deck.</p>
        ) : (
          <div class="row">
            <Field label="Name">
              <input name="name" required maxLength={80} autofocus {...bind(name)} />
            </Field>
            {isGm.value && (
              <>
                <Field label="Total UP">
                  <input name="up" type="number" required min={1} max={1000} {...bind(points)} />
                </Field>
                <Field label="Side">
                  <select {...bind(side)}>
                    <option value="foe">Foe</option>
                    <option value="ally">Ally</option>
                    <option value="party">Party, for a player to take</option>
                  </select>
                </Field>
                <Field label="Arrives">
                  <select {...bind(arrives)}>
                    <option value="seen">In plain sight</option>
                    <option value="hidden">Hidden</option>
                    <option value="offstage">Off stage</option>
                  </select>
                </Field>
              </>
            )}
          </div>
        )}
        {finder.controls}
        {shelves.length === 0 && <p class="muted">No card like that is on offer.</p>}
        {shelves.map(({ shelf, held }) => (
          <section key={shelf} class="untold-sheet" aria-label={shelf}>
            <h3 class="eyebrow">{shelf}</h3>
            <div class="untold-cards">
              {held
                .filter(({ id }, index) => index < shown.value || picked.value.includes(id))
                .map(({ id, card }) => {
                  const on = picked.value.includes(id);
                  return (
                    <KnownCard key={id} id={id} compact state={on ? "chosen" : undefined}>
                      <Checkbox
                        label={`Take ${card.name}`}
                        checked={on}
                        onChange={(now) => pick(id, now)}
                      />
                    </KnownCard>
                  );
                })}
            </div>
            {held.length > shown.value && (
              <Button
                onClick={() => {
                  shown.value += SHOWN_AT_ONCE;
                }}
              >
                Show more of these {held.length.toLocaleString()}
              </Button>
            )}
          </section>
        ))}
      </form>
    </Dialog>
  );
}

function DeckTally({ verdict }: { verdict: Verdict | null }) {
  const forecast = verdict?.forecast as DeckForecast | undefined;
  const sum = forecast && {
    spent: forecast.deck_up,
    total: forecast.total_up,
    unit: "UP",
    remark: `, which leaves a Buffer of ${forecast.buffer}`,
  };
  return (
    <Tally verdict={verdict} sum={sum} warnings={forecast?.warnings} legal="This deck is legal." />
  );
}
