import { useComputed } from "@preact/signals";
import { Anchor, Droplets, Flame, Hourglass, Layers, Skull, Sparkles, Wind } from "lucide-preact";
import type { Bonus } from "../../protocol/untold/pack.gen";
import type { UntoldCharacter } from "../../protocol/untold/views.gen";
import { Badge, Button, Meter, Term } from "../../ui";
import { HurtBadge } from "../Hurt";
import { LastingBadge } from "../LastingBadge";
import { UpBar } from "./Figures";
import { openSheet } from "./SheetDialog";
import { cardName, untold } from "./table";
import { BONUSES } from "./words";

export function CharacterCard({ id }: { id: string }) {
  const character = useComputed(() => untold().characters[id]).value;
  if (!character) return null;
  const { sheet, shown = [], name, up, total_up, vit, hurt } = character;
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
      {!sheet && up != null && (
        <>
          <p class="small">
            <strong>{up}</strong> of {total_up} <Term>UP</Term> · <Term>VIT</Term>{" "}
            <strong>{vit}</strong>
          </p>
          <Meter label="UP" value={up} max={total_up ?? up} />
        </>
      )}
      <div class="row">
        {up == null && <HurtBadge look={hurt} />}
        <Standing character={character} />
        {!sheet && (shown.length ? opener : <p class="muted small">No cards shown yet.</p>)}
      </div>
    </div>
  );
}

function Standing({ character }: { character: UntoldCharacter }) {
  const { fate, marks = [], lasting = [], sheet } = character;
  const { cards, says } = untold();
  const banes = marks.filter((id) => cards[id]?.kind === "bane").map(cardName);
  return (
    <>
      {fate && (
        <Badge tone="danger" icon={Skull}>
          {fate === "dead" ? "Dead" : "Knocked out"}
        </Badge>
      )}
      {lasting.map((each) =>
        banes.includes(each.name) ? (
          <LastingBadge key={each.name} lasting={each} tone="danger" icon={Anchor} />
        ) : (
          <LastingBadge key={each.name} lasting={each} tone="good" icon={Sparkles} />
        ),
      )}
      {sheet?.swaps.map((id) => (
        <Badge key={id} tone="accent" icon={Flame}>
          <Term meaning={says?.[id] || cards[id]?.text}>{cardName(id)}</Term>
        </Badge>
      ))}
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
