import { useSignal } from "@preact/signals";
import { Hammer } from "lucide-preact";
import { send } from "../../../session/store";
import { Button, bind, Field, Notice } from "../../../ui";
import { cardName, untold } from "../table";
import { Pick, type Subject, Ticks, Tool } from "./Tool";

export function Award({ id: character }: Subject) {
  const up = useSignal("0");
  const card = useSignal("");
  const among = Object.fromEntries(untold().buildable.map((id) => [id, cardName(id)]));
  const award = () =>
    send({ type: "award", character, up: Number(up.value), cards: card.value ? [card.value] : [] });
  return (
    <Tool title="Award UP or a card" onSubmit={award}>
      <div class="untold-pair">
        <Pick label="Card" value={card} none="No card" among={among} />
        <Field label="More UP">
          <input name="up" type="number" min={0} {...bind(up)} />
        </Field>
      </div>
      <Button type="submit">Award</Button>
    </Tool>
  );
}

export function Rearrange(subject: Subject) {
  const { deck, swaps } = subject.sheet;
  const inPlay = [...deck, ...swaps];
  return <Arrangement key={inPlay.join()} inPlay={inPlay} {...subject} />;
}

function Arrangement({ id, character, sheet, inPlay }: Subject & { inPlay: string[] }) {
  const ticked = useSignal<readonly string[]>(inPlay);
  const { cards } = untold();
  const families = new Set(sheet.owned.map((card) => cards[card]?.family ?? card));
  const own = sheet.collection.filter(
    (card) => !cards[card]?.hot && families.has(cards[card]?.family ?? card),
  );
  const cost = (card: string) => cards[card]?.up ?? 0;
  const total = ticked.value.reduce((sum, card) => sum + cost(card), 0);
  return (
    <Tool
      title="Rearrange the cards in play"
      onSubmit={() => send({ type: "rearrange", character: id, cards: ticked.value })}
    >
      <p class="muted small">Players are not told what a creature gives up.</p>
      <div>
        <Ticks
          cards={[...own, ...sheet.swaps, ...sheet.dropped]}
          ticked={ticked}
          label={(card) => `${cardName(card)}, ${cost(card)} UP`}
        />
      </div>
      <Button type="submit">
        Rearrange: {total} of {character.up} UP
      </Button>
    </Tool>
  );
}

/** The decks that players have reworked, for the GM's yes or no. */
export function Proposals() {
  return Object.entries(untold().characters).map(([character, { name, sheet }]) => {
    if (!sheet?.proposal) return null;
    const judge = (approved: boolean) => () => send({ type: "judge_deck", character, approved });
    return (
      <Notice key={character} tone="accent" icon={Hammer}>
        <div class="untold-sheet">
          <strong>{name} has a new deck</strong>
          <p>In: {beyond(sheet.proposal, sheet.owned)}</p>
          <p>Out: {beyond(sheet.owned, [...sheet.proposal, ...(sheet.awarded ?? [])])}</p>
          <div class="row">
            <Button variant="primary" onClick={judge(true)}>
              Approve
            </Button>
            <Button onClick={judge(false)}>Turn down</Button>
          </div>
        </div>
      </Notice>
    );
  });
}

function beyond(cards: readonly string[], others: readonly string[]): string {
  return (
    cards
      .filter((card) => !others.includes(card))
      .map(cardName)
      .join(", ") || "nothing"
  );
}
