import { computed } from "@preact/signals";
import { Hourglass, MessagesSquare } from "lucide-preact";
import { undone } from "../feed/Feed";
import type { Game } from "../games/game";
import { feed, view } from "../session/store";
import { Emblem } from "../ui";

/** The Round or Phase under way, if any. */
const stretch = computed(() => {
  const mark = feed.value.filter((item) => item.mark && !undone.value.has(item.id)).at(-1)?.mark;
  return mark && mark.kind !== "end" ? mark.title : null;
});

export function Spotlight({ game }: { game: Game }) {
  const { characters, seats } = view.value;
  const id = game.whoIsUp() ?? "";
  const up = characters[id];
  if (!up) {
    return (
      <section class="spotlight spotlight-dark" aria-label="Up now">
        <span class="emblem" data-tone="muted" aria-hidden>
          {stretch.value ? <Hourglass /> : <MessagesSquare />}
        </span>
        <div>
          <p class="eyebrow">{stretch.value ? "Between turns" : "Now"}</p>
          <p class="spotlight-name">{stretch.value ?? "Free play"}</p>
        </div>
      </section>
    );
  }
  const player = seats[up.lent_to ?? up.owner ?? ""]?.name;
  return (
    <section key={id} class="spotlight" aria-label="Up now" data-tone={up.side}>
      <Emblem name={up.name} tone={up.side} />
      <div>
        <p class="eyebrow">Up now{player && <bdi> · {player}</bdi>}</p>
        <p class="spotlight-name">{up.name}</p>
      </div>
    </section>
  );
}
