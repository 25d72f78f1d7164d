import type { FunctionComponent } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { portraitUrl } from "../map/addresses";
import { view } from "../session/store";
import { pickedName } from "./form/Scalar";
import { useSays } from "./says";
import { type Entry, held, inWords, recordFor, type Shape, type ShapeOf, singular } from "./shape";
import type { Shelf } from "./shelves";

interface Props {
  shelf: Shelf;
  entry: Entry;
}

/** An entry as its game draws it or, failing that, as a plain card of its fields. */
export function Preview(props: Props) {
  const says = useSays(props.shelf.kind, props.entry);
  const [failed, retry] = useErrorBoundary();
  // A half-filled entry may be more than the game can draw, until its next change.
  useEffect(() => void (failed && retry()), [props.entry]);
  const Own = props.shelf.Preview as FunctionComponent<object> | undefined;
  return (
    <>
      {says && <p class="brew-says" data-text={says} aria-hidden />}
      {Own && !failed ? (
        <Own {...{ entry: props.entry, pack: view.value.pack, says }} />
      ) : (
        <PlainCard {...props} says={says} />
      )}
    </>
  );
}

function PlainCard({ shelf, entry, says }: Props & { says?: string }) {
  const { name, text } = entry as { name?: string; text?: string };
  // The sentence says these better than a list of fields can.
  const said = ["name", "text", "triggers", "aura", "effects", "weapon"];
  const facts = factsOf(shelf.shape, entry).filter(({ key }) => !said.includes(key));
  return (
    <div class="brew-card">
      {!!entry.picture && (
        <img class="brew-card-picture" src={portraitUrl(String(entry.picture))} alt="" />
      )}
      <p class="eyebrow">{singular(shelf.label)}</p>
      <p class="brew-card-name">{name || "Unnamed"}</p>
      {says && <p>{says}</p>}
      {facts.length > 0 && (
        <dl>
          {facts.map(({ key, label, lines }) => (
            <div
              key={key}
              class={lines.join().length > 24 ? "brew-fact brew-fact-long" : "brew-fact"}
            >
              <dt>{label}</dt>
              {lines.map((line, index) => (
                <dd key={index}>{line}</dd>
              ))}
            </div>
          ))}
        </dl>
      )}
      {text && <p class="brew-card-text">{text}</p>}
    </div>
  );
}

/** The fields that say something, each as lines of words. */
function factsOf(shape: ShapeOf<"record">, entry: Entry) {
  return shape.fields().flatMap((slot) => {
    const value = held(entry, slot);
    const lines = value || slot.required ? linesOf(slot.shape, value).filter(Boolean) : [];
    return lines.length ? [{ key: slot.key, label: slot.label, lines, flag: value === true }] : [];
  });
}

function linesOf(shape: Shape, value: unknown): string[] {
  if (value == null) return [];
  switch (shape.is) {
    case "flag":
      return [value ? "Yes" : "No"];
    case "choice":
    case "reference":
      return [pickedName(shape, value)];
    case "list": {
      const lines = (value as unknown[]).flatMap((item) => linesOf(shape.item, item));
      return ["choice", "reference"].includes(shape.item.is) ? [lines.join(", ")] : lines;
    }
    case "table": {
      const pair = ([key, item]: [string, unknown]) =>
        `${pickedName(shape.key, key)} ${linesOf(shape.item, item).join(", ")}`;
      return [Object.entries(value).map(pair).join(", ")];
    }
    case "variant": {
      const record = recordFor(shape, value);
      return record ? linesOf(record, value) : [];
    }
    case "record": {
      const facts = factsOf(shape, value as Entry).map(({ label, lines, flag }) =>
        flag ? label : `${label} ${lines.join("; ")}`,
      );
      return [[shape.tag && inWords(shape.tag), facts.join(" · ")].filter(Boolean).join(": ")];
    }
    default:
      return [String(value)];
  }
}
