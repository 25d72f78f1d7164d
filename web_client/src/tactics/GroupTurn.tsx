import { useSignal } from "@preact/signals";
import { Swords } from "lucide-preact";
import type { Order, ProposedTurn, ProposedTurns } from "../protocol/tactics.gen";
import { view } from "../session/store";
import { Button, Checkbox, Dialog, Field } from "../ui";
import { inWords, nameOf, play, useProposal } from "./proposals";

const PASSES = "(passes)";

/** The proposal for several creatures, each line of which the GM can change before it is played. */
export function GroupTurn({ first, onClose }: { first: ProposedTurns; onClose: () => void }) {
  const proposed = first.turns.map(({ character }) => character);
  const chosen = useSignal(proposed);
  const target = useSignal("");
  const orders = useSignal<Record<string, Order>>({});
  const everyone = [...proposed, ...first.idle].filter((id) => view.value.characters[id]);
  const characters = everyone.filter((id) => chosen.value.includes(id)) as [string];
  const wishes = { characters, target: target.value || undefined, orders: orders.value };
  const { proposal, current } = useProposal(characters.length > 0 ? wishes : null);
  const turns = characters.length > 0 ? (proposal ?? first).turns : [];

  const choose = (id: string, on: boolean) => {
    chosen.value = [...chosen.value.filter((other) => other !== id), ...(on ? [id] : [])];
  };
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        icon={Swords}
        disabled={!current || !proposal?.command}
        onClick={async () => proposal && (await play(proposal)) && onClose()}
      >
        {first.answers ? "Answer" : `Play ${turns.length} ${turns.length === 1 ? "turn" : "turns"}`}
      </Button>
    </>
  );
  return (
    <Dialog
      title={first.answers ? "Answer together" : "Run the foes"}
      size="large"
      onClose={onClose}
      footer={footer}
    >
      <div class="stack">
        <div class="group-head">
          {!first.answers && (
            <Field label="They attack">
              <select
                value={target.value}
                onChange={({ currentTarget }) => (target.value = currentTarget.value)}
              >
                <option value="">Whom they choose</option>
                <Targets of={everyone[0]} />
              </select>
            </Field>
          )}
          <Checkbox
            label="Everyone"
            checked={characters.length === everyone.length}
            onChange={(on) => (chosen.value = on ? everyone : [])}
          />
        </div>
        <ul class="group-turns" aria-label="Proposal" aria-busy={!current}>
          {everyone.map((id) => (
            <Row
              key={id}
              id={id}
              chosen={characters.includes(id)}
              turn={turns.find(({ character }) => character === id)}
              answers={!!first.answers}
              order={orders.value[id] ?? {}}
              onChoose={(on) => choose(id, on)}
              onOrder={(order) => (orders.value = { ...orders.value, [id]: order })}
            />
          ))}
        </ul>
        <p class="muted small">
          {first.answers
            ? "The answers land at once, so nobody learns who had a card to play."
            : "This is how it goes on middling dice. One whose target falls picks another, and play stops for any player who must answer."}
        </p>
      </div>
    </Dialog>
  );
}

interface RowProps {
  id: string;
  chosen: boolean;
  turn?: ProposedTurn;
  answers: boolean;
  order: Order;
  onChoose: (on: boolean) => void;
  onOrder: (order: Order) => void;
}

function Row({ id, chosen, turn, answers, order, onChoose, onOrder }: RowProps) {
  const name = nameOf(id);
  const use = (key: string) =>
    onOrder({ target: order.target, ...(key === PASSES ? { passes: true } : key && { use: key }) });
  return (
    <li aria-label={name}>
      <Checkbox label={<strong>{name}</strong>} checked={chosen} onChange={onChoose} />
      <p class={turn ? "small" : "small muted"}>
        {turn ? inWords(turn) : chosen ? "Not up yet" : "Left to you"}
      </p>
      {turn && !answers && (
        <select
          aria-label={`${name} attacks`}
          value={order.target ?? ""}
          onChange={({ currentTarget }) =>
            onOrder({ ...order, target: currentTarget.value || undefined })
          }
        >
          <option value="">Target: auto</option>
          <Targets of={id} />
        </select>
      )}
      {turn && (
        <select
          class="group-use"
          aria-label={`${name} uses`}
          value={order.passes ? PASSES : (order.use ?? "")}
          onChange={({ currentTarget }) => use(currentTarget.value)}
        >
          <option value="">{answers ? "Card" : "Action"}: auto</option>
          {Object.entries(answers ? {} : turn.powers).map(([key, power]) => (
            <option key={key} value={key}>
              {power}
            </option>
          ))}
          <option value={PASSES}>Nothing</option>
        </select>
      )}
    </li>
  );
}

/** Those of another side. */
function Targets({ of = "" }: { of?: string }) {
  const { characters } = view.value;
  const others = Object.entries(characters).filter(
    ([, { side, offstage }]) => side !== characters[of]?.side && !offstage,
  );
  return (
    <>
      {others.map(([id, { name }]) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </>
  );
}
