/** Draws the form for any shape. Records, lists and tables hold further controls. */
import { useSignal } from "@preact/signals";
import { ArrowUp, ChevronDown, Plus, X } from "lucide-preact";
import { useContext } from "preact/hooks";
import { Button, IconButton } from "../../ui";
import { within } from "../faults";
import {
  blank,
  type Entry,
  held,
  inWords,
  recordFor,
  type Shape,
  type Slot,
  shapeIn,
  singular,
  suggestions,
} from "../shape";
import { Brief, type ControlProps, Edited, Faults, useFault } from "./context";
import { Adder, focusGroup, Group } from "./Group";
import { isPicked, optionsOf, pickedName, Scalar } from "./Scalar";

function Control(props: ControlProps) {
  const { shape } = props;
  if (shape.is === "list") return <List {...props} shape={shape} />;
  if (shape.is === "table") return <Table {...props} shape={shape} />;
  return isNested(shape) ? <Nested {...props} /> : <Scalar {...props} />;
}

const isNested = (shape: Shape) => shape.is === "record" || shape.is === "variant";

/** Words first, then what must be given, other values, flags, and last what needs a heading. */
function inFormOrder(slots: Slot[]): Slot[] {
  const rank = ({ key, shape, required }: Slot) => {
    if (key === "name" || key === "text") return 0;
    if (isNested(shape) || shape.is === "list" || shape.is === "table") return required ? 4 : 5;
    if (shape.is === "flag") return 3;
    return required ? 1 : 2;
  };
  return slots.sort((a, b) => rank(a) - rank(b));
}

export function Fields({ shape, place, value, onChange }: Omit<ControlProps<"record">, "label">) {
  const entry = (value ?? {}) as Entry;
  const [brief, faults, unfolded] = [useContext(Brief), useContext(Faults), useSignal(false)];
  const slots = inFormOrder(shape.fields());
  const matters = ({ key, required }: Slot) =>
    required ||
    key === "text" ||
    key in entry ||
    faults.some((fault) => fault.place?.startsWith(within(place, key)));
  const used = brief && !unfolded.value ? slots.filter(matters) : [];
  const shown = used.length > 0 && slots.length - used.length > 1 ? used : slots;
  return (
    <div class="brew-fields">
      {shown.map((slot) => (
        <Control
          key={slot.key}
          shape={shapeIn(entry, slot, slots)}
          label={slot.label}
          help={slot.help}
          place={within(place, slot.key)}
          value={held(entry, slot)}
          onChange={(changed) => onChange({ ...entry, [slot.key]: changed })}
        />
      ))}
      {shown !== slots && (
        <div class="brew-wide">
          <Button
            size="small"
            variant="quiet"
            icon={ChevronDown}
            onClick={(event) => {
              focusGroup(event);
              unfolded.value = true;
            }}
          >
            {slots.length - shown.length} more fields
          </Button>
        </div>
      )}
    </div>
  );
}

/** A record inside a record, which may be optional, or one of several kinds. */
function Nested({ shape, label, help, place, value, onChange }: ControlProps) {
  const error = useFault(place);
  const optional = shape.nullable || shape.is === "variant";
  return (
    <Group label={label} help={help} error={error}>
      {!optional && shape.is === "record" ? (
        <Fields shape={shape} place={place} value={value} onChange={onChange} />
      ) : value ? (
        <Item shape={shape} label={label} place={place} value={value} onChange={onChange} />
      ) : (
        <AddItem shape={shape} label={label} onAdd={onChange} />
      )}
    </Group>
  );
}

function List({ shape, label, help, place, value, onChange }: ControlProps<"list">) {
  const items = (value ?? []) as unknown[];
  const chips = isPicked(shape.item);
  const put = (index: number, ...others: unknown[]) =>
    onChange([...items.slice(0, index), ...others, ...items.slice(index + 1)]);
  const raise = (index: number) =>
    onChange([
      ...items.slice(0, index - 1),
      items[index],
      items[index - 1],
      ...items.slice(index + 1),
    ]);
  return (
    <Group label={label} help={help} error={useFault(place, chips)}>
      <div class={chips ? "row" : "stack"}>
        {items.map((item, index) =>
          chips ? (
            <span key={index} class="brew-chip">
              {pickedName(shape.item, item)}
              <Remove what={pickedName(shape.item, item)} onRemove={() => put(index)} />
            </span>
          ) : (
            <Item
              key={index}
              shape={shape.item}
              label={`${singular(label)} ${index + 1}`}
              place={`${place}[${index}]`}
              value={item}
              onChange={(changed) => put(index, changed)}
              onRemove={() => put(index)}
              onRaise={index > 0 ? () => raise(index) : undefined}
            />
          ),
        )}
        {items.length < (shape.maxItems ?? Number.POSITIVE_INFINITY) && (
          <AddItem shape={shape.item} label={label} onAdd={(item) => onChange([...items, item])} />
        )}
      </div>
    </Group>
  );
}

function Table({ shape, label, help, place, value, onChange }: ControlProps<"table">) {
  const table = (value ?? {}) as Entry;
  const unused = optionsOf(shape.key).filter(([key]) => !Object.hasOwn(table, String(key)));
  const without = (key: string) =>
    Object.fromEntries(Object.entries(table).filter(([other]) => other !== key));
  return (
    <Group label={label} help={help} error={useFault(place)}>
      <div class="brew-fields">
        {Object.entries(table).map(([key, item]) => (
          <Item
            key={key}
            shape={shape.item}
            label={pickedName(shape.key, key)}
            place={within(place, key)}
            value={item}
            onChange={(changed) => onChange({ ...table, [key]: changed })}
            onRemove={() => onChange(without(key))}
          />
        ))}
      </div>
      <Adder
        label={label}
        options={unused}
        onAdd={(key) => onChange({ ...table, [String(key)]: blank(shape.item) })}
      />
    </Group>
  );
}

/** One removable member of a list or a table, or an optional record. */
function Item(props: ControlProps & { onRemove?: () => void; onRaise?: () => void }) {
  const { shape, label, onRaise, onRemove = () => props.onChange(null) } = props;
  const error = useFault(props.place);
  const record = shape.is === "variant" ? recordFor(shape, props.value) : shape;
  if (record?.is !== "record") {
    return (
      <div class="brew-line">
        <Control {...props} />
        <Remove what={label} onRemove={onRemove} />
      </div>
    );
  }
  if (!record.tag && !props.onRemove) {
    return (
      <div class="brew-item brew-optional">
        <Fields {...props} shape={record} />
        <Remove what={label} onRemove={onRemove} />
      </div>
    );
  }
  const title = record.tag ? inWords(record.tag) : label;
  return (
    <fieldset
      class="brew-item brew-wide"
      aria-label={title}
      tabIndex={-1}
      data-faulty={!!error || undefined}
    >
      <div class="brew-item-head">
        <p class="grow">
          <strong>{title}</strong> {record.tag && <span class="field-help">{record.help}</span>}
        </p>
        {onRaise && (
          <IconButton icon={ArrowUp} size="small" label={`Move ${title} up`} onClick={onRaise} />
        )}
        <Remove what={title} onRemove={onRemove} />
      </div>
      <Fields {...props} shape={record} />
      {error && <p class="field-error">{error}</p>}
    </fieldset>
  );
}

function AddItem(props: { shape: Shape; label: string; onAdd: (item: unknown) => void }) {
  const { shape, label, onAdd } = props;
  const entry = useContext(Edited);
  if (isPicked(shape)) return <Adder label={label} options={optionsOf(shape)} onAdd={onAdd} />;
  if (shape.is === "variant") {
    const tags = shape.records.map(({ tag = "" }) => tag).sort();
    const add = (type: string) => {
      const record = recordFor(shape, { type });
      if (record) onAdd({ ...(blank(record) as Entry), ...suggestions(record, entry) });
    };
    return <Adder label={label} options={tags.map((tag) => [tag, inWords(tag)])} onAdd={add} />;
  }
  return (
    <div>
      <Button icon={Plus} onClick={() => onAdd(blank(shape))}>
        Add<span class="sr-only"> to {label}</span>
      </Button>
    </div>
  );
}

function Remove({ what, onRemove }: { what: string; onRemove: () => void }) {
  return (
    <IconButton
      icon={X}
      size="small"
      label={`Remove ${what}`}
      onClick={(event) => {
        focusGroup(event);
        onRemove();
      }}
    />
  );
}
