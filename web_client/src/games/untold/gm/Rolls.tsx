import { useSignal } from "@preact/signals";
import { rollsRealDice, send } from "../../../session/store";
import { Button, bind, Field } from "../../../ui";
import { cardName, untold } from "../table";
import { BONUSES, signed } from "../words";
import { Pick, type Subject, Ticks, Tool } from "./Tool";

/** A Check or, once someone resists, a Contest. */
export function Rolls({ id }: Subject) {
  const purpose = useSignal("");
  const difficulty = useSignal("");
  const faces = useSignal("");
  const against = useSignal("");
  const entrant = useEntrant(id, "Bonus");
  const resister = useEntrant(against.value, "Their bonus");
  const others = Object.entries(untold().characters).filter(([other]) => other !== id);
  const contest = others.some(([other]) => other === against.value);

  function call() {
    const dice = rollsRealDice.value ? faces.value.match(/\d+/g)?.map(Number) : undefined;
    const shared = { entrant: entrant.value, purpose: purpose.value || undefined, dice };
    if (contest) return send({ type: "call_contest", resister: resister.value, ...shared });
    const target = difficulty.value ? Number(difficulty.value) : undefined;
    return send({ type: "call_check", difficulty: target, ...shared });
  }

  return (
    <Tool title="Check or Contest" onSubmit={call}>
      <Field label="What for">
        <input maxLength={80} {...bind(purpose)} />
      </Field>
      {entrant.fields}
      <Pick
        label="Resisted by"
        value={against}
        none="Nobody: a Check"
        among={Object.fromEntries(others.map(([other, { name }]) => [other, name]))}
      />
      {contest ? (
        resister.fields
      ) : (
        <Field label="Total to meet" help="Leave it empty to judge for yourself.">
          <input name="difficulty" type="number" {...bind(difficulty)} />
        </Field>
      )}
      {rollsRealDice.value && (
        <Field label="Faces rolled">
          <input
            name="dice"
            title="Enter numbers, such as 14 5."
            pattern="[0-9 ,]*"
            {...bind(faces)}
          />
        </Field>
      )}
      <Button type="submit">{contest ? "Roll the Contest" : "Roll the Check"}</Button>
    </Tool>
  );
}

function useEntrant(character: string, label: string) {
  const bonus = useSignal("");
  const ticked = useSignal<readonly string[]>([]);
  const { characters, cards } = untold();
  const { deck = [], swaps = [] } = characters[character]?.sheet ?? {};
  const talents = [...deck, ...swaps].filter((card) => cards[card]?.talent?.bonus);
  const named = (card: string) => `${cardName(card)} ${signed(cards[card]?.talent?.bonus ?? 0)}`;
  const accepted = ticked.value.filter((card) => talents.includes(card));
  return {
    value: { character, bonus: bonus.value || undefined, cards: accepted },
    fields: (
      <>
        <Pick label={label} value={bonus} none="None" among={BONUSES} />
        <Ticks cards={talents} ticked={ticked} label={named} />
      </>
    ),
  };
}
