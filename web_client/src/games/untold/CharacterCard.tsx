import { Anchor, Droplets, Flame, Hourglass, Layers, Skull, Sparkles, Wind } from "lucide-preact";
import type { Bonus } from "../../protocol/untold/pack.gen";
import type { UntoldCharacter } from "../../protocol/untold/views.gen";
import { Badge, Button, Term } from "../../ui";
import { UpBar } from "./Figures";
import { openSheet } from "./SheetDialog";
import { cardName, untold } from "./table";
import { BONUSES, ruleOf } from "./words";

export function CharacterCard({ id }: { id: string }) {
  const character = untold().characters[id];
  if (!character) return null;
  const { sheet, shown = [], name } = character;
  const label = sheet ? "Deck" : "Cards seen";
  const opener = (
    <Button
      size="small"
      icon={Layers}
      aria-label={`${label}: ${name}`}
      onClick={() => openSheet(id)}
    >
      {label}
    </Button>
  );
  return (
    <div class="untold-sheet">
      {sheet && (
        <UpBar character={character} sheet={sheet}>
          {opener}
        </UpBar>
      )}
      <div class="row">
        <Standing character={character} />
        {!sheet && (shown.length ? opener : <p class="muted small">No cards shown yet.</p>)}
      </div>
    </div>
  );
}

function Standing({ character: { fate, marks = [], sheet } }: { character: UntoldCharacter }) {
  const { cards } = untold();
  return (
    <>
      {fate && (
        <Badge tone="danger" icon={Skull}>
          {fate === "dead" ? "Dead" : "Knocked out"}
        </Badge>
      )}
      {[...marks, ...(sheet?.swaps ?? [])].map((id) => {
        const card = cards[id];
        if (!card) return null;
        const bane = card.kind === "bane";
        return (
          <Badge
            key={id}
            tone={card.hot ? "accent" : bane ? "danger" : "good"}
            icon={card.hot ? Flame : bane ? Anchor : Sparkles}
          >
            <Term meaning={ruleOf(card, cards) || card.text}>{card.name}</Term>
          </Badge>
        );
      })}
      {Object.entries(sheet?.drained ?? {}).map(([bonus, points]) => (
        <Badge key={bonus} tone="secret" icon={Droplets}>
          <Term word="Drained">
            {BONUSES[bonus as Bonus]} −{points}
          </Term>
        </Badge>
      ))}
      {sheet?.stalled && (
        <Badge tone="secret" icon={Wind}>
          Loses a Standard Action
        </Badge>
      )}
      {sheet?.working_on && <Badge icon={Hourglass}>Working on {cardName(sheet.working_on)}</Badge>}
      {sheet?.proposal && <Badge icon={Hourglass}>New deck awaits the GM</Badge>}
    </>
  );
}
