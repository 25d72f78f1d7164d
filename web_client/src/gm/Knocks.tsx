import { useSignal } from "@preact/signals";
import { DoorOpen } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { knocks } from "../session/live";
import { canAct, presence, sendFrame, view } from "../session/store";
import { Button } from "../ui";

const SETTLE_MS = 700;

/** Those who ask for a seat back. The code that they say aloud tells a friend from a stranger. */
export function Knocks() {
  // When the list moves, a click that was meant for one knock must not land on the next.
  const listed = knocks.value.map(({ id }) => id).join();
  const settled = useSignal("");
  useEffect(() => {
    const timer = setTimeout(() => {
      settled.value = listed;
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [listed]);
  const ready = canAct.value && settled.value === listed;
  const answer = (knock: string, let_in: boolean) => () =>
    sendFrame({ type: "answer_knock", knock, let_in });
  return (
    <div class="knocks">
      {knocks.value.map(({ id, seat, code }) => (
        <p key={id} class="banner" data-tone="accent">
          <DoorOpen aria-hidden />
          <span>
            Someone asks to sit as{" "}
            <strong>
              <bdi>{view.value.seats[seat]?.name}</bdi>
            </strong>
            {presence.value?.seats.includes(seat) && ", who is already here"}. Their code is{" "}
            <strong class="knock-said">{code}</strong>.
          </span>
          <Button size="small" variant="primary" disabled={!ready} onClick={answer(id, true)}>
            Let in
          </Button>
          <Button size="small" disabled={!ready} onClick={answer(id, false)}>
            Turn away
          </Button>
        </p>
      ))}
    </div>
  );
}
