/** One line under the map: what a tap would do now, or what the GM has yet to do. */
import { computed } from "@preact/signals";
import { EyeOff, Gavel } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { type Aimed, aiming } from "../session/pointing";
import { send, view } from "../session/store";
import { Button } from "../ui";
import { doubtedTarget, isLive, mayEdit, placing, tokenOf } from "./board";
import { openMap, preparing } from "./shown";

/** On stage with no token, so that nothing measures their range. */
const unplaced = computed(() =>
  Object.entries(view.value.characters)
    .filter(([, { at, offstage }]) => !at && !offstage)
    .map(([id]) => id),
);

function naming(ids: readonly string[]): string {
  const only = ids.length === 1 && view.value.characters[ids[0] ?? ""];
  return only ? only.name : `${ids.length} characters`;
}

export async function showToPlayers(map: string | null): Promise<void> {
  const answer = await send({ type: "show_map", map, bring_party: true });
  if (answer.type === "done") preparing.value = null;
}

export function Hints() {
  const doubted = tokenOf(doubtedTarget.value);
  const aim = aiming.value;
  if (aim && doubted) {
    const waive = () => aim.pick({ target: doubted.id, waive: true } as Aimed);
    return (
      <Hint words={`${doubted.name} is out of range, or no target for this.`}>
        <Button size="small" icon={Gavel} onClick={waive}>
          Allow it anyway
        </Button>
      </Hint>
    );
  }
  if (!mayEdit.value || aim) return null;
  if (placing.value.length > 0) {
    return (
      <Hint words={`Choose a square for ${naming(placing.value)}.`}>
        <Button size="small" onClick={() => (placing.value = [])}>
          Cancel
        </Button>
      </Hint>
    );
  }
  if (!isLive.value) {
    return (
      <Hint words="Only GMs see this map." secret>
        <Button size="small" variant="primary" onClick={() => showToPlayers(openMap.value)}>
          Show to players
        </Button>
        <Button size="small" onClick={() => (preparing.value = null)}>
          Close
        </Button>
      </Hint>
    );
  }
  if (unplaced.value.length === 0) return null;
  return (
    <Hint words={`Not on the map: ${naming(unplaced.value)}.`}>
      <Button size="small" onClick={() => (placing.value = unplaced.value)}>
        Place
      </Button>
    </Hint>
  );
}

function Hint(props: { words: string; secret?: boolean; children: ComponentChildren }) {
  return (
    <div class="map-card map-hint" data-secret={props.secret}>
      <p role="status">
        {props.secret && <EyeOff aria-hidden />} {props.words}
      </p>
      {props.children}
    </div>
  );
}
