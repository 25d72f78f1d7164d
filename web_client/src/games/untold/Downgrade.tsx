import { useSignal } from "@preact/signals";
import { ArrowDownToLine } from "lucide-preact";
import { undone } from "../../feed/Feed";
import { canAct, feed } from "../../session/store";
import { Button, Dialog, Notice, OptionButton, Term } from "../../ui";
import { UpBar } from "./Figures";
import { type Choice, choices, fallsToMe, untold } from "./table";

/** The dialog opens by itself for whoever's choice it is. The GM can open it for anyone. */
export function DowngradePrompt({ id }: { id: string }) {
  const open = useSignal(fallsToMe(id) && canAct.value);
  const character = untold().characters[id];
  if (!character?.sheet) return null;
  const { name, sheet } = character;
  const over = `${name} is ${sheet.over_up} UP over`;
  const show = (shown: boolean) => () => {
    open.value = shown;
  };
  const ways = (untold().ways_out as readonly Choice[]).filter((w) => w.command.character === id);
  const steps = choices("downgrade", id).filter((s) => !ways.some((w) => w.label === s.label));
  const blow = lastBlow(id);
  return (
    <section class="row untold-prompt" data-tone="danger" aria-label={`${name} must Downgrade`}>
      <h2 class="grow">{over}</h2>
      <Button variant="primary" size="large" icon={ArrowDownToLine} onClick={show(true)}>
        {fallsToMe(id) ? "Downgrade" : `Choose for ${name}`}
      </Button>
      {open.value && (
        <Dialog title={`Downgrade: ${over}`} onClose={show(false)}>
          <div class="stack">
            {blow && <Notice tone="danger">{blow}</Notice>}
            <div class="untold-sheet">
              <p class="small">
                The cards in play cost {sheet.deck_up + sheet.swaps_up} UP, and {character.up} are
                left. What you <Term>Downgrade</Term> can come back as you heal.
              </p>
              <UpBar character={character} sheet={sheet} />
            </div>
            <Ways title="Smallest ways out" ways={ways} overUp={sheet.over_up} />
            <Ways title="One step at a time" ways={steps} overUp={sheet.over_up} />
          </div>
        </Dialog>
      )}
    </section>
  );
}

/** On a phone the dialog covers the feed, just as it tells of the hit. */
function lastBlow(id: string): string {
  const about = feed.value.filter((item) => item.about?.includes(id) && !undone.value.has(item.id));
  const latest = about.filter(({ at_ms }) => at_ms === about.at(-1)?.at_ms);
  const told = latest.filter(({ damage, sums }) => damage || sums?.length);
  return told.map(({ text }) => text).join(" ");
}

function Ways({ title, ways, overUp }: { title: string; ways: Choice[]; overUp: number }) {
  if (ways.length === 0) return null;
  return (
    <fieldset>
      <legend class="eyebrow">{title}</legend>
      <div class="untold-ways">
        {ways.map((option) => {
          const short = overUp - (option.frees ?? 0);
          const notes = [short > 0 && `Still ${short} over`, ...(option.changes ?? [])];
          return (
            <OptionButton key={option.label} option={option}>
              {option.label}
              {!!option.loses?.length && (
                <strong class="untold-changes">Loses {option.loses.join(" and ")}</strong>
              )}
              <span class="untold-changes muted">{notes.filter(Boolean).join(" · ")}</span>
            </OptionButton>
          );
        })}
      </div>
    </fieldset>
  );
}
