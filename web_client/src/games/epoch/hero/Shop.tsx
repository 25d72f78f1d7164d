import "./hero.css";
import { Minus, Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useFinder } from "../../../builder/useFinder";
import type { BuilderView, Gains, Offer } from "../../../protocol/epoch/heroes.gen";
import type { Described } from "../../../protocol/epoch/views.gen";
import { IconButton } from "../../../ui";
import { type Character, signed } from "../table";

const SEARCH_FROM = 7;

interface Props {
  builder: BuilderView;
  gains: Gains;
  onChange: (gains: Gains) => void;
  /** Whom the gains are for, unless it is a new hero. */
  hero?: Character;
}

const points = (cost: number) => (cost ? `${cost} ${cost === 1 ? "point" : "points"}` : "Free");
const held = (list: readonly Described[] | undefined, id: string) =>
  list?.find((each) => each.id === id);

/** All that points can buy, for a new hero and a growing one alike. */
export function Shop({ builder, gains, onChange, hero }: Props) {
  const { sheet } = hero ?? {};
  const { ward = 0, vigor = 0, features = [] } = gains;
  const buy = (kind: "attributes" | "skills" | "items", id: string) => (count: number) => {
    const { [id]: _, ...rest } = gains[kind] ?? {};
    onChange({ ...gains, [kind]: count ? { ...rest, [id]: count } : rest });
  };
  const ratings = (kind: "attributes" | "skills") =>
    Object.entries(builder[kind]).map(([id, { name, text, cost }]) => {
      const bought = gains[kind]?.[id] ?? 0;
      const now = (held(sheet?.[kind], id)?.value ?? 0) + bought;
      return (
        <Line key={id} name={name} text={text} price={`${points(cost)} each`} taken={bought > 0}>
          <Stepper
            name={name}
            shown={signed(now)}
            bought={bought}
            full={now >= builder.highest}
            onChange={buy(kind, id)}
          />
        </Line>
      );
    });

  return (
    <div class="hero-shop">
      <Section title="Attributes">{ratings("attributes")}</Section>
      <Section title="Skills">{ratings("skills")}</Section>
      <Section title="Staying power">
        <Line name="Ward" price={`${points(builder.ward_cost)} each`} taken={ward > 0}>
          <Stepper
            name="Ward"
            shown={(sheet?.base_ward ?? builder.base_ward) + ward}
            bought={ward}
            onChange={(now) => onChange({ ...gains, ward: now })}
          />
        </Line>
        <Line name="Vigor" price={`1 point for ${builder.vigor_per_point}`} taken={vigor > 0}>
          <Stepper
            name="Vigor"
            shown={(hero?.max_vigor ?? builder.base_vigor) + vigor}
            bought={vigor}
            step={builder.vigor_per_point}
            onChange={(now) => onChange({ ...gains, vigor: now })}
          />
        </Line>
      </Section>
      <Shelf title="Gear" offers={builder.items} taken={(id) => !!gains.items?.[id]}>
        {(id, { name }) => (
          <Stepper
            name={name}
            shown={(held(sheet?.items, id)?.value ?? 0) + (gains.items?.[id] ?? 0)}
            bought={gains.items?.[id] ?? 0}
            onChange={buy("items", id)}
          />
        )}
      </Shelf>
      <Shelf title="Features" offers={builder.features} taken={(id) => features.includes(id)}>
        {(id, { name }) => {
          const [had, taken] = [!!held(sheet?.features, id), features.includes(id)];
          const toggled = taken ? features.filter((each) => each !== id) : [...features, id];
          return (
            <label class="hero-tick">
              <input
                type="checkbox"
                aria-label={`Take ${name}`}
                checked={had || taken}
                disabled={had && !taken}
                onChange={() => onChange({ ...gains, features: toggled })}
              />
            </label>
          );
        }}
      </Shelf>
    </div>
  );
}

function Section(props: {
  title: string;
  finder?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section
      class="hero-section"
      aria-label={props.title}
      data-wide={"finder" in props || undefined}
    >
      <h3 class="eyebrow">{props.title}</h3>
      {props.finder}
      <ul class="hero-lines">{props.children}</ul>
    </section>
  );
}

interface ShelfProps {
  title: string;
  offers: Readonly<Record<string, Offer>>;
  taken: (id: string) => boolean;
  /** The control at the right of each offer. */
  children: (id: string, offer: Offer) => ComponentChildren;
}

function Shelf({ title, offers, taken, children }: ShelfProps) {
  const all = Object.entries(offers);
  type Listed = [string, Offer];
  const groups = [...new Set(all.flatMap(([, { group }]) => group ?? []))];
  const { found, controls } = useFinder(all, {
    noun: title.toLowerCase(),
    wordsOf: ([, { name, text }]) => `${name} ${text ?? ""}`,
    filters: {
      Chosen: ([id]) => taken(id),
      ...Object.fromEntries(groups.map((group) => [group, ([, o]: Listed) => o.group === group])),
    },
  });
  if (all.length === 0) return null;
  return (
    <Section title={title} finder={all.length >= SEARCH_FROM && controls}>
      {found.map(([id, offer]) => (
        <Line key={id} {...offer} price={points(offer.cost)} taken={taken(id)}>
          {children(id, offer)}
        </Line>
      ))}
      {found.length === 0 && <li class="muted">Nothing like that is on offer.</li>}
    </Section>
  );
}

interface LineProps {
  name: string;
  text?: string;
  price: string;
  taken: boolean;
  children: ComponentChildren;
}

function Line({ name, text, price, taken, children }: LineProps) {
  return (
    <li class="hero-line" data-taken={taken || undefined}>
      <p>
        <strong dir="auto">{name}</strong> <span class="hero-price">{price}</span>
      </p>
      {children}
      {text && <p class="hero-text muted small">{text}</p>}
    </li>
  );
}

interface StepperProps {
  name: string;
  shown: string | number;
  bought: number;
  step?: number;
  full?: boolean;
  onChange: (bought: number) => void;
}

function Stepper({ name, shown, bought, step = 1, full, onChange }: StepperProps) {
  return (
    <div class="hero-stepper">
      <IconButton
        icon={Minus}
        variant="plain"
        label={`Less ${name}`}
        disabled={bought <= 0}
        onClick={() => onChange(Math.max(0, bought - step))}
      />
      <output aria-label={name}>{shown}</output>
      <IconButton
        icon={Plus}
        variant="plain"
        label={`More ${name}`}
        disabled={full}
        onClick={() => onChange(bought + step)}
      />
    </div>
  );
}
