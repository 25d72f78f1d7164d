import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { useAnswer } from "../map/measuring";
import type { Odds } from "../protocol/odds.gen";
import type { AreaForecast, Verdict } from "../protocol/rehearsal.gen";
import { draftOf } from "../session/drafting";
import { type Aimed, aimArea, areaAim, areaShown } from "../session/pointing";
import type { Command, Option } from "../session/shapes";
import { view } from "../session/store";
import { Button } from "./Button";
import { Checkbox } from "./Field";
import { OddsList } from "./odds";

interface Props {
  option: Option;
  odds: Odds | null;
  onPick: (aimed: Aimed) => void;
}

export function AreaAim(props: Props) {
  const { character = "" } = props.option.command as { character?: string };
  return view.value.characters[character]?.at ? <OnTheMap {...props} /> : <ByName {...props} />;
}

/** The server says what each aim would cover, and the map draws it. */
function OnTheMap({ option, odds, onPick }: Props) {
  const { targets, reach_ft } = option;
  const aim: Aimed | null = targets || reach_ft != null ? areaAim.value : {};
  const command = { ...(option.command as Command), ...aim };
  const verdict = useAnswer<Verdict>(aim && { type: "rehearse", command });
  const forecast = verdict?.forecast as AreaForecast | undefined;
  // Where the option itself was refused, a waiver is what has led here.
  const refusal = verdict?.refusal?.code === option.refusal?.code ? null : verdict?.refusal;

  useEffect(() => {
    if (verdict) areaShown.value = forecast ? { ...forecast, refused: !!refusal } : null;
  }, [verdict]);
  useEffect(
    () => () => {
      areaAim.value = null;
      areaShown.value = null;
    },
    [],
  );

  const caught = areaShown.value?.caught.map((id) => view.value.characters[id]?.name);
  const words = caught && `Catches ${caught.join(", ") || "nobody in sight"}.`;
  return (
    <>
      <p class="aim-caught" role="status" data-refused={!!refusal}>
        {refusal?.message ?? words ?? "Point at a square on the map to see who is caught."}
      </p>
      <OddsList odds={odds} targets={areaShown.value?.caught ?? []} />
      <div class="aim-controls">
        {!!targets?.length && (
          <select
            aria-label="Aim at"
            value={aim?.target ?? ""}
            onChange={({ currentTarget }) => aimArea({ target: currentTarget.value })}
          >
            <option value="" disabled>
              Or aim at…
            </option>
            {targets.map((id) => (
              <option key={id} value={id}>
                {view.value.characters[id]?.name}
              </option>
            ))}
          </select>
        )}
        <Button variant="primary" disabled={!aim} onClick={() => aim && onPick(aim)}>
          {draftOf(option.command) ? "Plan it" : "Use it"}
        </Button>
      </div>
    </>
  );
}

function ByName({ option, odds, onPick }: Props) {
  const { characters } = view.value;
  const everyone = Object.keys(characters).filter((id) => !characters[id]?.offstage);
  const offered = option.targets?.length ? option.targets : everyone;
  const ticked = useSignal<readonly string[]>([]);
  const tick = (id: string, on: boolean) => {
    ticked.value = offered.filter((each) => (each === id ? on : ticked.value.includes(each)));
  };
  const targets = ticked.value;
  return (
    <>
      <fieldset class="targets aim-names">
        <legend class="eyebrow">Who is caught?</legend>
        {offered.map((id) => (
          <Checkbox
            key={id}
            label={characters[id]?.name ?? "?"}
            checked={targets.includes(id)}
            onChange={(on) => tick(id, on)}
          />
        ))}
      </fieldset>
      <OddsList odds={odds} targets={targets} />
      <Button variant="primary" disabled={!targets.length} onClick={() => onPick({ targets })}>
        {draftOf(option.command) ? "Plan it" : "Use it"} on them
      </Button>
    </>
  );
}
