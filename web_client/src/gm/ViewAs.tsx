import { effect } from "@preact/signals";
import { Eye } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { SeenAs } from "../protocol/queries.gen";
import type { TableView } from "../session/shapes";
import { ask, lens, live } from "../session/store";
import { Button } from "../ui";

/** The bar of the lens now shown, by which a late answer knows that it is no longer wanted. */
type Bar = NonNullable<typeof lens.value>["bar"];

/** Shows the table as the server shows it to a seat, or with null to the public. */
export async function viewAs(seat: string | null): Promise<void> {
  const seen = await ask<SeenAs>({ type: "view_as", seat });
  if (seen) show(seen, seat, <ViewAsBar seat={seat} />);
}

function show({ view, feed }: SeenAs, seat: string | null, bar: Bar) {
  const paged = lens.peek()?.bar === bar ? (lens.peek()?.feed ?? []) : [];
  const older = paged.slice(
    0,
    Math.max(
      paged.findIndex(({ id }) => id === feed[0]?.id),
      0,
    ),
  );
  const looks = seat
    ? ({ role: "player", eyes: { seat } } as const)
    : ({ role: "spectator", eyes: { public: true } } as const);
  lens.value = { view: view as TableView, feed: [...older, ...feed], seat, bar, ...looks };
}

function leave() {
  lens.value = null;
}

/** Keeps the lens up with play, with one question in flight at most. */
function follow(seat: string | null): () => void {
  const bar = lens.peek()?.bar;
  let shown = live.peek();
  let asking = false;
  async function catchUp() {
    asking = true;
    while (shown !== live.peek() && lens.peek()?.bar === bar) {
      shown = live.peek();
      const seen = await ask<SeenAs>({ type: "view_as", seat });
      if (lens.peek()?.bar !== bar) break;
      if (seen) show(seen, seat, bar);
      else leave();
    }
    asking = false;
  }
  return effect(() => {
    if (live.value !== shown && !asking) catchUp();
  });
}

function ViewAsBar({ seat }: { seat: string | null }) {
  useEffect(() => follow(seat), [seat]);
  return (
    <p class="banner" data-tone="secret">
      <Eye aria-hidden />
      <span>
        Viewing as <strong>{seat ? live.value?.view.seats[seat]?.name : "a spectator"}</strong>.
        This is all that they see.
      </span>
      <Button size="small" variant="primary" onClick={leave}>
        Back to your seat
      </Button>
    </p>
  );
}
