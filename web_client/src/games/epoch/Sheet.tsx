import { Minus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Described } from "../../protocol/epoch/views.gen";
import { canAct, isGm, send } from "../../session/store";
import { Dialog, IconButton, openDialog, Term } from "../../ui";
import { HandOver } from "../HandOver";
import { Price } from "./ActionTile";
import { CharacterCard } from "./CharacterCard";
import { Story } from "./hero/growth";
import { characterOf, nameOf, signed, table } from "./table";

export const openSheet = (id: string) =>
  openDialog((close) => (
    <Dialog title={nameOf(id)} onClose={close}>
      <Sheet id={id} />
    </Dialog>
  ));

function Sheet({ id }: { id: string }) {
  const { sheet, mine } = characterOf(id) ?? {};
  if (!sheet) return <p>This sheet is no longer open to you.</p>;
  const takeAway = (kind: string, held: Described) =>
    isGm.value &&
    canAct.value && (
      <IconButton
        icon={Minus}
        size="small"
        label={`Take away ${held.name}`}
        onClick={() => send({ type: "award", character: id, kind, id: held.id, count: -1 })}
      />
    );
  const price = (action: Described) => <Price ap={action.value ?? 0} />;
  return (
    <div class="stack">
      <CharacterCard id={id} />
      {mine && <Story id={id} />}
      <dl class="epoch-ratings">
        {[...sheet.attributes, ...sheet.skills].map(({ name, text, value }) => (
          <div key={name}>
            <dt>
              <Term meaning={text}>{name}</Term>
            </dt>
            <dd>{signed(value ?? 0)}</dd>
          </div>
        ))}
      </dl>
      <Shelf title="Gear" entries={sheet.items}>
        {(item) => [
          item.value !== 1 && `×${item.value}`,
          mine && <HandOver key="give" character={id} id={item.id} name={item.name} />,
          takeAway("items", item),
        ]}
      </Shelf>
      <Shelf title="Features" entries={sheet.features}>
        {(feature) => takeAway("features", feature)}
      </Shelf>
      <Shelf title="Special actions" entries={sheet.actions}>
        {(action) => [price(action), takeAway("actions", action)]}
      </Shelf>
      <Shelf
        title="Everyone's actions"
        entries={Object.values(table.value.actions).map((action) => ({
          ...action,
          says: action.text ? "" : action.says,
        }))}
      >
        {price}
      </Shelf>
    </div>
  );
}

interface ShelfProps {
  title: string;
  entries: readonly Described[];
  /** What stands at the right of each entry. */
  children: (entry: Described) => ComponentChildren;
}

function Shelf({ title, entries, children }: ShelfProps) {
  if (entries.length === 0) return null;
  return (
    <section>
      <h3 class="eyebrow">{title}</h3>
      <ul class="listing">
        {entries.map((entry) => (
          <li key={entry.id}>
            <div class="grow">
              <strong>{entry.name}</strong>
              {entry.says && <p class="small">{entry.says}</p>}
              {entry.text && <p class="muted small">{entry.text}</p>}
            </div>
            {children(entry)}
          </li>
        ))}
      </ul>
    </section>
  );
}
