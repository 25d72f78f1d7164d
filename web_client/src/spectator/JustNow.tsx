import { computed } from "@preact/signals";
import { undone } from "../feed/Feed";
import type { FeedItem, Sum } from "../protocol/feed.gen";
import { feed, view } from "../session/store";

const MOST_LINES = 3;
const MOST_DICE = 2;
const LOOK_BACK = 40;

/** The latest deed or remark that still stands, with all that was told in the same breath. */
export const latest = computed(() => {
  const tells = ({ id, kind, mark }: FeedItem) =>
    !mark && kind !== "turn" && kind !== "table" && !undone.value.has(id);
  const recent = feed.value.slice(-LOOK_BACK).filter(tells);
  return recent.filter(({ at_ms }) => at_ms === recent.at(-1)?.at_ms);
});

/** An attack has two rolls, and a creature's die is not shown, so each says whose it is. */
function rollerOf({ by }: Sum): string {
  const name = view.value.characters[by ?? ""]?.name;
  return name ? `${name}’s d20` : "d20";
}

export function JustNow() {
  const items = latest.value;
  // Of several Turns played at once, the rolls say more than the first steps taken.
  const rolled = items.filter((item) => item.sums);
  const sums = items.flatMap((item) => item.sums ?? []);
  const d20s = sums
    .flatMap((sum) => sum.parts.flatMap((part) => part.dice ?? []).map((die) => ({ ...die, sum })))
    .filter(({ sides, dropped }) => sides === 20 && !dropped)
    .slice(0, MOST_DICE);
  const damage = items.reduce((total, item) => total + (item.damage?.amount ?? 0), 0);
  return (
    <section key={items.at(-1)?.id} class="just-now" aria-label="Just now">
      <div class="just-now-words">
        <p class="eyebrow">Just now</p>
        <p class="just-now-text">
          {(items.length > MOST_LINES && rolled.length > 1 ? rolled : items)
            .slice(0, MOST_LINES)
            .map(({ text }) => text)
            .join(" ") || "Waiting for play to begin."}
        </p>
      </div>
      {d20s.map(({ face, sum }, index) => (
        <p key={index} class="figure figure-die" data-face={face}>
          <strong>{face}</strong> <bdi>{rollerOf(sum)}</bdi>
        </p>
      ))}
      {damage > 0 && (
        <p class="figure figure-damage">
          <strong>{damage}</strong> <span>damage</span>
        </p>
      )}
    </section>
  );
}
