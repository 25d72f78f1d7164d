/** A pack's JSON Schema, boiled down to the few shapes that a form can draw. */

export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  anyOf?: Schema[];
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: (string | number)[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  items?: Schema | boolean;
  prefixItems?: Schema[];
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  maxItems?: number;
  refers?: string;
  refers_by?: string;
  labels?: Record<string, string>;
  dice?: boolean;
  readOnly?: boolean;
  suggested?: { value: unknown; given: string };
}

export type Shape = { nullable?: boolean } & (
  | { is: "text"; long: boolean; dice: boolean; maxLength?: number }
  | { is: "number"; whole: boolean; min?: number; max?: number }
  | { is: "flag" }
  | { is: "choice"; values: (string | number)[]; labels?: Record<string, string> }
  | { is: "reference"; kind: string }
  | { is: "list"; item: Shape; maxItems?: number }
  | { is: "table"; key: Shape; item: Shape }
  | { is: "record"; fields: () => Slot[]; help?: string; tag?: string; pictured?: boolean }
  | { is: "variant"; records: ShapeOf<"record">[] }
);
export type ShapeOf<Is extends string> = Shape & { is: Is };

/** One field of a record. */
export interface Slot {
  key: string;
  label: string;
  help?: string;
  shape: Shape;
  required: boolean;
  fallback: unknown;
  /** The field that says which kind of entry this one names. */
  refersBy?: string;
  suggested?: Schema["suggested"];
}

export type Entry = Record<string, unknown>;

const LONG_TEXT_FROM = 300;

export function shapeOf(written: Schema, defs: Record<string, Schema>): Shape {
  const schema = written.$ref ? { ...defs[written.$ref.replace(/.*\//, "")] } : written;
  const inner = (part: Schema | boolean | undefined) =>
    shapeOf(typeof part === "object" ? part : {}, defs);
  if (schema.anyOf) return either(schema, defs);
  if (schema.enum) return { is: "choice", values: schema.enum, labels: schema.labels };
  if (schema.refers) return { is: "reference", kind: schema.refers };
  if (schema.properties) return record(schema, defs);
  switch (schema.type) {
    case "boolean":
      return { is: "flag" };
    case "integer":
    case "number": {
      const whole = schema.type === "integer";
      return { is: "number", whole, min: schema.minimum, max: schema.maximum };
    }
    case "array": {
      const item = inner(schema.prefixItems?.[0] ?? schema.items);
      return { is: "list", item, maxItems: schema.maxItems };
    }
    case "object":
      return {
        is: "table",
        key: inner(schema.propertyNames),
        item: inner(schema.additionalProperties),
      };
    default: {
      const { maxLength, dice = false } = schema;
      return { is: "text", long: (maxLength ?? 0) >= LONG_TEXT_FROM, dice, maxLength };
    }
  }
}

function either(schema: Schema, defs: Record<string, Schema>): Shape {
  const members = schema.anyOf ?? [];
  const shapes = members.filter(({ type }) => type !== "null").map((each) => shapeOf(each, defs));
  const nullable = shapes.length < members.length;
  const [first] = shapes;
  if (first && shapes.length === 1) return { ...first, nullable };
  if (shapes.every((each) => each.is === "record"))
    return { is: "variant", records: shapes, nullable };
  if (shapes.every((each) => each.is === "choice")) {
    return { is: "choice", values: shapes.flatMap((each) => each.values), nullable };
  }
  // The server reads a number in quotes as a number, so text can hold any mix.
  return { is: "text", long: false, dice: false, nullable };
}

function record(schema: Schema, defs: Record<string, Schema>): Shape {
  const properties = schema.properties ?? {};
  const tags = properties.type?.enum;
  const tag = tags?.length === 1 ? String(tags[0]) : undefined;
  const slot = ([key, field]: [string, Schema]): Slot => {
    const [firstMember] = field.anyOf ?? [];
    return {
      key,
      label: field.title ?? firstMember?.title ?? inWords(key),
      help: field.description ?? firstMember?.description,
      shape: shapeOf(field, defs),
      required: schema.required?.includes(key) ?? false,
      fallback: field.default,
      refersBy: field.refers_by,
      suggested: field.suggested,
    };
  };
  // Fields are read when asked for, because an effect may hold effects.
  const fields = () =>
    Object.entries(properties)
      .filter(([key, field]) => !(tag && key === "type") && !field.readOnly)
      .map(slot);
  return { is: "record", fields, help: schema.description, tag, pictured: "picture" in properties };
}

/** `extra_damage` as "Extra damage". */
export function inWords(name: string | number): string {
  const spaced = String(name)
    .replace(/[-_]+(?=\D)/g, " ")
    .replace(/\b(ap|gm|atk|def|vit)\b/g, (initials) => initials.toUpperCase());
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

export const singular = (plural: string) => plural.replace(/ies$/, "y").replace(/([^s])s$/, "$1");

export const recordFor = (shape: ShapeOf<"variant">, value: unknown) =>
  shape.records.find(({ tag }) => tag === (value as Entry | null)?.type);

/** The least that a value of this shape can be. */
export function blank(shape: Shape): unknown {
  switch (shape.is) {
    case "number":
      return Math.min(Math.max(shape.min ?? 1, 1), shape.max ?? 1);
    case "flag":
      return false;
    case "choice":
      return shape.values[0];
    case "list":
      return [];
    case "table":
      return {};
    case "variant":
      return shape.records[0] && blank(shape.records[0]);
    case "record": {
      const needed = shape.fields().filter((slot) => slot.required);
      const filled = Object.fromEntries(needed.map((slot) => [slot.key, firstValue(slot)]));
      return shape.tag ? { type: shape.tag, ...filled } : filled;
    }
    default:
      return "";
  }
}

/** One foot is less than a square, and would reach nobody. */
const firstValue = ({ key, shape }: Slot): unknown => (key === "feet" ? 10 : blank(shape));

/** What a new record starts with, in view of the entry that it is added to. */
export function suggestions(shape: ShapeOf<"record">, entry: Entry): Entry {
  const fitting = shape.fields().filter(({ suggested }) => suggested && entry[suggested.given]);
  return Object.fromEntries(fitting.map(({ key, suggested }) => [key, suggested?.value]));
}

/** What a field holds: the server leaves out a value that is the default. */
export const held = (entry: Entry, slot: Slot) =>
  entry[slot.key] === undefined ? slot.fallback : entry[slot.key];

/** A field's shape in this record, where that depends on another of its fields. */
export function shapeIn(entry: Entry, slot: Slot, slots: readonly Slot[]): Shape {
  const other = slots.find(({ key }) => key === slot.refersBy);
  return other ? { is: "reference", kind: String(held(entry, other)) } : slot.shape;
}
