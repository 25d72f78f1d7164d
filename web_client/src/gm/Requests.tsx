import { Hand } from "lucide-preact";
import type { RequestView } from "../protocol/views.gen";
import { canAct, send, view } from "../session/store";
import { Button, Isolated } from "../ui";
import { shieldLastTap } from "../ui/shield";

const WORDS = {
  undo: { wish: "would like to take back", yes: "Take it back", no: "Let it stand" },
  move: { wish: "asks you to allow", yes: "Allow it", no: "Say no" },
};

/** What players have asked of the GM, the oldest first and one at a time. */
export function Requests() {
  const [first, ...rest] = Object.entries(view.value.requests ?? {});
  return first ? <Request key={first[0]} id={first[0]} {...first[1]} more={rest.length} /> : null;
}

function Request({
  id,
  seat,
  kind,
  label,
  later = 0,
  more,
}: RequestView & { id: string; more: number }) {
  const { wish, yes, no } = WORDS[kind];
  const answer = (allow: boolean) => () => {
    shieldLastTap();
    return send({ type: "answer_request", request: id, allow, later });
  };
  return (
    <p class="banner" data-tone="accent" role="status">
      <Hand aria-hidden />
      <span>
        <strong>
          <bdi>{view.value.seats[seat]?.name}</bdi>
        </strong>{" "}
        {wish}: <Isolated text={label} />
        {later > 0 && (
          <strong> {later === 1 ? "One later step" : `${later} later steps`} would go too.</strong>
        )}
        {more > 0 && ` (${more} more waiting)`}
      </span>
      <Button size="small" variant="primary" disabled={!canAct.value} onClick={answer(true)}>
        {yes}
      </Button>
      <Button size="small" disabled={!canAct.value} onClick={answer(false)}>
        {no}
      </Button>
    </p>
  );
}
