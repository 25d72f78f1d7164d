import { DoorOpen } from "lucide-preact";
import { knocks } from "../session/live";
import { canAct, presence, sendFrame, view } from "../session/store";
import { Button } from "../ui";

/** Those who ask for a seat back. The code that they say aloud tells a friend from a stranger. */
export function Knocks() {
  const answer = (knock: string, let_in: boolean) => () =>
    sendFrame({ type: "answer_knock", knock, let_in });
  return (
    <>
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
          <Button
            size="small"
            variant="primary"
            disabled={!canAct.value}
            onClick={answer(id, true)}
          >
            Let in
          </Button>
          <Button size="small" disabled={!canAct.value} onClick={answer(id, false)}>
            Turn away
          </Button>
        </p>
      ))}
    </>
  );
}
