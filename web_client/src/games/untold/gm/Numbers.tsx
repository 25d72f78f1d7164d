import { useSignal } from "@preact/signals";
import type { Bonus } from "../../../protocol/untold/pack.gen";
import { send } from "../../../session/store";
import { Button, bind, Checkbox, Field } from "../../../ui";
import { untold } from "../table";
import { BONUSES, capital } from "../words";
import { Pick, type Subject, Tool } from "./Tool";

const NUMBERS = { up: "UP", total_up: "Total UP", speed_ft: "Movement, in feet", ...BONUSES };

export function Wounds({ id: character, sheet }: Subject) {
  const typed = useSignal("1");
  const kind = useSignal("");
  const harm = () => give("deal_damage", { kind: kind.value.trim() || undefined });
  const give = (type: string, more = {}) =>
    send({ type, character, amount: Number(typed.value), ...more });
  return (
    <Tool title="Damage and healing" open>
      <Field label="Amount" help="VIT does not reduce it.">
        <input name="amount" type="number" required min={0} {...bind(typed)} />
      </Field>
      <Field label="Kind of damage" help="Optional, such as fire. Some resist a kind.">
        <input name="kind" maxLength={80} {...bind(kind)} />
      </Field>
      <div class="row">
        <Button checks variant="danger" onClick={harm}>
          Deal damage
        </Button>
        <Button checks onClick={() => give("give_healing")}>
          Heal
        </Button>
        {Object.keys(sheet.drained).map((mend) => (
          <Button checks key={mend} onClick={() => give("give_healing", { mend })}>
            Mend {BONUSES[mend as Bonus]}
          </Button>
        ))}
      </div>
    </Tool>
  );
}

export function SetNumber({ id, character, sheet }: Subject) {
  const number = useSignal("up");
  const typed = useSignal("");
  const { total_up, speed_ft, bonuses } = sheet;
  const now: Record<string, unknown> = { up: character.up, total_up, speed_ft, ...bonuses };
  const set = () =>
    send({ type: "set_number", character: id, number: number.value, value: Number(typed.value) });
  return (
    <Tool title="Set a number" onSubmit={set}>
      <div class="untold-pair">
        <Pick label="Number" value={number} among={NUMBERS} />
        <Field label="New value" help={`Now ${now[number.value]}`}>
          <input name="value" type="number" required {...bind(typed)} />
        </Field>
      </div>
      <div class="row">
        <Button type="submit">Set</Button>
        <Button onClick={() => send({ type: "refill_boost", character: id })}>Refill Boost</Button>
      </div>
    </Tool>
  );
}

export function Marks({ id, character: { marks = [] } }: Subject) {
  const { cards, retired = [] } = untold();
  const offered = Object.entries(cards).filter(
    ([card, { kind }]) =>
      marks.includes(card) ||
      ((kind === "bane" || kind === "aid") && !retired.includes(`cards/${card}`)),
  );
  return (
    <Tool title="Banes and Aids">
      {offered.map(([card, { name, kind }]) => (
        <Checkbox
          key={card}
          label={`${name} (${capital(kind)})`}
          checked={marks.includes(card)}
          onChange={(on) => send({ type: "set_mark", character: id, card, on })}
        />
      ))}
    </Tool>
  );
}
