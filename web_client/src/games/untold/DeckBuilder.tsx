import { useSignal } from "@preact/signals";
import { useEffect, useId } from "preact/hooks";
import type { Verdict } from "../../protocol/rehearsal.gen";
import type { Card } from "../../protocol/untold/pack.gen";
import type { DeckForecast } from "../../protocol/untold/views.gen";
import { useDraft } from "../../session/drafts";
import type { Command } from "../../session/shapes";
import { ask, isGm, send } from "../../session/store";
import { Button, bind, Checkbox, Dialog, Field, Meter, openDialog, submits } from "../../ui";
import { KnownCard } from "./CardFace";
import { untold } from "./table";

const JUDGE_AFTER_MS = 150;
const SHELVES: Record<string, (card: Card) => boolean> = {
  "Race or Minion": ({ kind }) => kind === "race" || kind === "minion",
  Aspects: ({ kind, hot }) => kind === "aspect" && !hot,
  "Powers, Traits and Skills": ({ kind = "power", hot }) => kind === "power" && !hot,
  "Hot Swaps, which cost nothing until played": ({ hot }) => !!hot,
};

/** Builds a new character or, given one, reworks its deck. */
export const openBuilder = (character?: string) =>
  openDialog((close) => <DeckBuilder character={character} close={close} />);

function DeckBuilder({ character, close }: { character?: string; close: () => void }) {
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
      <Tally verdict={verdict} />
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
        {Object.entries(SHELVES).map(([shelf, holds]) => (
          <section key={shelf} class="untold-sheet" aria-label={shelf}>
            <h3 class="eyebrow">{shelf}</h3>
            <div class="untold-cards">
              {[...offered].map((id) => {
                const [card, on] = [cards[id], picked.value.includes(id)];
                return (
                  card &&
                  holds(card) && (
                    <KnownCard key={id} id={id} compact state={on ? "chosen" : undefined}>
                      <Checkbox
                        label={`Take ${card.name}`}
                        checked={on}
                        onChange={(now) => pick(id, now)}
                      />
                    </KnownCard>
                  )
                );
              })}
            </div>
          </section>
        ))}
      </form>
    </Dialog>
  );
}

function Tally({ verdict }: { verdict: Verdict | null }) {
  const forecast = verdict?.forecast as DeckForecast | undefined;
  const fits = !!forecast && forecast.deck_up <= forecast.total_up;
  const faults = [verdict?.refusal?.message, ...(forecast?.warnings ?? [])].filter(Boolean);
  return (
    <div class="untold-builder-foot">
      {forecast && (
        <>
          <p>
            <strong>
              {forecast.deck_up} of {forecast.total_up} UP
            </strong>
            {fits && `, which leaves a Buffer of ${forecast.buffer}`}
          </p>
          <Meter
            label="UP spent"
            value={forecast.deck_up}
            max={forecast.total_up}
            tone={fits ? "info" : "danger"}
          />
        </>
      )}
      <p role="status" class={faults.length ? "untold-faults" : "muted"}>
        {verdict && (faults.join("\n") || "This deck is legal.")}
      </p>
    </div>
  );
}

/** What the server would say to the command, asked again whenever it changes. */
function useVerdict(command: Command): Verdict | null {
  const verdict = useSignal<Verdict | null>(null);
  useEffect(() => {
    let current = true;
    const timer = setTimeout(async () => {
      const answer = await ask<Verdict>({ type: "rehearse", command }, { quiet: true });
      if (current) verdict.value = answer;
    }, JUDGE_AFTER_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(command)]);
  return verdict.value;
}
