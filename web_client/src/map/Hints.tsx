/** One line under the map: what a tap would do now, or what the GM has yet to do. */

import { computed } from "@preact/signals";
import { Flame, Gavel, MapPin } from "lucide-preact";
import { type Aimed, aiming } from "../session/pointing";
import { canAct, isGm, send, view } from "../session/store";
import { Button } from "../ui";
import {
  chart,
  doubtedTarget,
  isLive,
  mayEdit,
  placing,
  standpoint,
  tokenOf,
  tokens,
  tool,
} from "./board";
import { Hint } from "./Hint";
import { openMap, preparing } from "./shown";
import { carryLight, TORCH_FT } from "./walls/torch";
import { WallHint } from "./walls/WallChoices";

/** On stage with no token, so that nothing measures their range. */
const unplaced = computed(() =>
  Object.entries(view.value.characters)
    .filter(([, { at, offstage }]) => !at && !offstage)
    .map(([id]) => id),
);

const party = computed(() =>
  Object.entries(view.value.characters)
    .filter(([, { side, offstage }]) => side === "party" && !offstage)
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
  if (aim) return null;
  if (!mayEdit.value) return <DarkHint />;
  if (tool.value === "walls" && placing.value.length === 0) return <WallHint />;
  if (placing.value.length > 0) {
    return (
      <Hint words={`Choose a square for ${naming(placing.value)}.`}>
        <Button size="small" onClick={() => (placing.value = [])}>
          Cancel
        </Button>
      </Hint>
    );
  }
  const hasParty = tokens.value.some(({ side }) => side === "party");
  if (!isLive.value) {
    // Left to start in the middle, the party would see whatever is there.
    const needsStart = chart.value.vision && !hasParty && party.value.length > 0;
    return (
      <Hint words="Only GMs see this map." secret>
        {needsStart && (
          <Button size="small" icon={MapPin} onClick={() => (placing.value = party.value)}>
            Place the party
          </Button>
        )}
        <Button size="small" variant="primary" onClick={() => showToPlayers(openMap.value)}>
          Show to players
        </Button>
        <Button size="small" onClick={() => (preparing.value = null)}>
          Close
        </Button>
      </Hint>
    );
  }
  if (unplaced.value.length === 0) return chart.value.vision && !hasParty ? <BlindHint /> : null;
  return (
    <Hint words={`Not on the map: ${naming(unplaced.value)}.`}>
      <Button size="small" onClick={() => (placing.value = unplaced.value)}>
        Place
      </Button>
    </Hint>
  );
}

function DarkHint() {
  const own = standpoint.value;
  const lit = tokens.value.some(({ side, light_ft }) => side === "party" && light_ft);
  if (!chart.value.dark || lit || !own?.mine || isGm.value || !canAct.value) return null;
  const light = () => carryLight(own.id, TORCH_FT);
  return (
    <Hint words="It is dark.">
      <Button size="small" icon={Flame} onClick={light}>
        Light a torch
      </Button>
    </Hint>
  );
}

function BlindHint() {
  const off = () => send({ type: "set_vision", map: openMap.value, on: false });
  return (
    <Hint words="None of the party is here to see this map.">
      <Button size="small" onClick={off}>
        Turn sight off
      </Button>
    </Hint>
  );
}
