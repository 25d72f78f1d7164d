import { useSignal } from "@preact/signals";
import { Gavel } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { draftOf } from "../session/drafting";
import { type Aimed, aiming } from "../session/pointing";
import type { Option } from "../session/shapes";
import { isGm, view } from "../session/store";
import { AreaAim } from "./AreaAim";
import { Button } from "./Button";
import { Field } from "./Field";
import { Ranges, useOdds } from "./odds";
import { Targets } from "./Targets";

interface Props {
  option: Option;
  extra?: object;
  asksDice: boolean;
  onPlay: (choices: object) => void;
  onCancel: () => void;
}

/** What an option still needs: the GM's waiver first, then real dice, a target and a square. */
export function OptionChoices(props: Props) {
  const { option, asksDice, onPlay } = props;
  const waived = useSignal(false);
  if (!option.refusal) return <Aim {...props} />;
  if (draftOf(option.command)) return <p>{option.refusal.message}</p>;
  const waiver = isGm.value ? { waive: true } : {};
  if (waived.value) return <Aim {...props} onPlay={(rest) => onPlay({ ...rest, ...waiver })} />;

  function waive() {
    if (option.targets || option.reach_ft != null || option.area || asksDice) waived.value = true;
    else onPlay(waiver);
  }
  return (
    <div class="stack">
      <p>{option.refusal.message}</p>
      <Button icon={Gavel} onClick={waive}>
        {isGm.value ? "Allow it anyway" : "Ask the GM to allow it"}
      </Button>
    </div>
  );
}

function Aim({ option, extra, asksDice, onPlay, onCancel }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const faces = useSignal("");
  const chosen = useSignal<Aimed>({});
  const { characters } = view.value;
  // Where the rules leave no target, the GM who waives them may pick anyone.
  const targets = option.targets?.length === 0 ? Object.keys(characters) : option.targets;
  const needsTarget = (aimed: Aimed) => !!targets && !aimed.target;
  const needsSquare = (aimed: Aimed) => option.reach_ft != null && !aimed.to;
  const aims = needsTarget({}) || needsSquare({}) || !!option.area;
  const odds = useOdds(targets || option.area ? option : null, view.value, extra);

  function pick(more: Aimed) {
    if (!form.current?.reportValidity()) return;
    const aimed = { ...chosen.value, ...more };
    chosen.value = aimed;
    if (!option.area && (needsTarget(aimed) || needsSquare(aimed))) return;
    const dice = faces.value.match(/\d+/g)?.map(Number);
    onPlay(dice ? { ...aimed, dice } : aimed);
  }

  useLayoutEffect(() => {
    const aim = { option: { ...option, targets }, odds, pick, cancel: onCancel };
    aiming.value = aim;
    return () => {
      if (aiming.peek() === aim) aiming.value = null;
    };
  });
  useLayoutEffect(() => {
    form.current?.querySelector<HTMLElement>("input, button")?.focus({ preventScroll: true });
  }, []);

  function submit(event: Event) {
    event.preventDefault();
    if (!option.area) pick({});
  }

  return (
    <form ref={form} class={aims ? "stack aim" : "stack"} onSubmit={submit}>
      {option.says && <p class="aim-says muted small">{option.says}</p>}
      <Ranges odds={odds} />
      {asksDice && (
        <Field
          label="Faces you rolled"
          help={option.faces ?? "Your own dice in order, such as 14 5. The table rolls the rest."}
        >
          <input
            name="dice"
            title="Enter numbers, such as 14 5."
            pattern="[0-9 ,]*"
            autocomplete="off"
            value={faces}
            onInput={(event) => {
              faces.value = event.currentTarget.value;
            }}
          />
        </Field>
      )}
      {option.area ? (
        <AreaAim option={option} odds={odds} onPick={pick} />
      ) : needsTarget(chosen.value) ? (
        <Targets
          option={option}
          odds={odds}
          targets={targets ?? []}
          onPick={(target) => pick({ target })}
        />
      ) : needsSquare(chosen.value) ? (
        <p>Choose a square on the map, within {option.reach_ft} ft.</p>
      ) : (
        <Button type="submit" variant="primary">
          {option.label}
        </Button>
      )}
      {aims && (
        <div class="row aim-foot">
          <strong class="grow">{option.label}</strong>
          <Button size="small" onClick={onCancel}>
            Cancel
          </Button>
        </div>
      )}
    </form>
  );
}
