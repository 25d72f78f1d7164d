import { useSignal } from "@preact/signals";
import { ArrowDown, ArrowUp } from "lucide-preact";
import { send } from "../../../session/store";
import { Button, bind, Field } from "../../../ui";
import { untold } from "../table";
import { type Subject, Tool } from "./Tool";

export function Order({ id: character }: Subject) {
  const typed = useSignal("");
  const { combat } = untold();
  if (!combat) return null;
  const order = combat.order.map((place) => place.character);
  const at = order.indexOf(character);
  const putBefore = (index: number) => send({ type: "reorder", character, before: order[index] });
  const set = () => send({ type: "set_initiative", character, total: Number(typed.value) });
  return (
    <Tool title="Initiative and turns" onSubmit={set}>
      <Field label="New Initiative">
        <input name="total" type="number" required {...bind(typed)} />
      </Field>
      <div class="row">
        <Button type="submit">Set Initiative</Button>
        <Button icon={ArrowUp} disabled={at <= 0} onClick={() => putBefore(at - 1)}>
          Earlier
        </Button>
        <Button
          icon={ArrowDown}
          disabled={at < 0 || at === order.length - 1}
          onClick={() => putBefore(at + 2)}
        >
          Later
        </Button>
        <Button onClick={() => send({ type: "skip_turn", character })}>Skip their turn</Button>
        <Button onClick={() => send({ type: "reopen_turn", character })}>Give them the turn</Button>
      </div>
    </Tool>
  );
}
