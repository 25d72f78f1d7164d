import { Hammer } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { SheetView, UntoldCharacter } from "../../protocol/untold/views.gen";
import { canAct, send } from "../../session/store";
import { Button, Checkbox, Dialog, openDialog } from "../../ui";
import { HandOver } from "../HandOver";
import { KnownCard } from "./CardFace";
import { Aspects, UpBar } from "./Figures";
import { openBuilder } from "./lazy";
import { cardName, untold } from "./table";
import { signed } from "./words";

export const openSheet = (id: string) =>
  openDialog((close) => <SheetDialog id={id} close={close} />);

function SheetDialog({ id, close }: { id: string; close: () => void }) {
  const character = untold().characters[id];
  if (!character) return null;
  const { name, sheet, marks = [], shown = [] } = character;
  const rework = () => {
    close();
    openBuilder(id);
  };
  const footer = (
    <>
      {character.mine && canAct.value && (
        <Button icon={Hammer} onClick={rework}>
          Rework the deck
        </Button>
      )}
      <Button onClick={close}>Done</Button>
    </>
  );
  return (
    <Dialog title={`${name}’s cards`} size="large" onClose={close} footer={footer}>
      <div class="stack" tabIndex={0}>
        {sheet && <Numbers id={id} character={character} sheet={sheet} />}
        <Pile title="Banes and Aids" cards={marks} />
        {sheet ? <Deck id={id} sheet={sheet} /> : <Pile title="Seen so far" cards={shown} />}
      </div>
    </Dialog>
  );
}

function Numbers(props: { id: string; character: UntoldCharacter; sheet: SheetView }) {
  const { id, character, sheet } = props;
  return (
    <div class="untold-sheet">
      <UpBar character={character} sheet={sheet} />
      <Aspects sheet={sheet} />
      <p class="muted small">
        Initiative {signed(sheet.bonuses.initiative ?? 0)} · Moves {sheet.speed_ft} ft · Heals{" "}
        {sheet.heals_up} UP a day
      </p>
      {character.mine && (
        <Checkbox
          label="Always pass when attacked"
          help="Faster, but you give up your Free cards as answers."
          checked={!!sheet.always_pass}
          disabled={!canAct.value}
          onChange={(on) => send({ type: "always_pass", character: id, on })}
        />
      )}
    </div>
  );
}

function Deck({ id, sheet }: { id: string; sheet: SheetView }) {
  const waiting = sheet.hand.filter((card) => !sheet.swaps.includes(card));
  const fits = (card: string) => sheet.fitting.includes(card);
  const { cards, combat, characters } = untold();
  const give = (card: string) =>
    !combat &&
    characters[id]?.mine &&
    sheet.owned.includes(card) &&
    (cards[card]?.kind ?? "power") === "power" && (
      <HandOver key="give" character={id} id={card} name={cardName(card)} />
    );
  return (
    <>
      <Pile title="In play" cards={[...sheet.deck, ...sheet.swaps]} note={give} />
      <Pile title="Out of play" cards={sheet.downgraded} idle={() => true} note={give} />
      <Pile
        title="Hot Swaps in hand"
        cards={waiting}
        idle={(card) => !fits(card)}
        note={(card) => [fits(card) ? "Fits the Buffer" : "Too big for the Buffer", give(card)]}
      />
    </>
  );
}

interface PileProps {
  title: string;
  cards: readonly string[];
  idle?: (card: string) => boolean;
  note?: (card: string) => ComponentChildren;
}

function Pile({ title, cards, idle, note }: PileProps) {
  if (!cards.length) return null;
  return (
    <section class="untold-sheet" aria-label={title}>
      <h3 class="eyebrow">{title}</h3>
      <div class="untold-cards">
        {cards.map((card) => (
          <KnownCard key={card} id={card} state={idle?.(card) ? "idle" : undefined}>
            {note?.(card)}
          </KnownCard>
        ))}
      </div>
    </section>
  );
}
