import type { Game } from "../games/game";
import { view } from "../session/store";
import { Emblem } from "../ui";

export function Spotlight({ game }: { game: Game }) {
  const { characters, seats } = view.value;
  const id = game.whoIsUp() ?? "";
  const up = characters[id];
  if (!up) {
    return (
      <section class="spotlight spotlight-dark" aria-label="Up now">
        <span class="emblem" data-tone="muted" data-initials="…" aria-hidden />
        <div>
          <p class="eyebrow">Up now</p>
          <p class="spotlight-name">The table</p>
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
