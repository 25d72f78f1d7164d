import "./builder.css";
import { useSignal } from "@preact/signals";
import { bind } from "../ui";

interface Ways<Item> {
  /** What is searched, in the plural. */
  noun: string;
  wordsOf: (item: Item) => string;
  /** By label. One that keeps everything or nothing is not offered. */
  filters: Readonly<Record<string, (item: Item) => unknown>>;
}

/** Accents and case are set aside, so that "neve" finds "Névé". */
export const plainly = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/\p{M}|['’]/gu, "")
    .toLowerCase();

/** A search box and a filter for a long list, and the items that they leave. */
export function useFinder<Item>(items: readonly Item[], { noun, wordsOf, filters }: Ways<Item>) {
  const sought = useSignal("");
  const filter = useSignal("");
  const words = plainly(sought.value).split(/\s+/).filter(Boolean);
  const mentioned = (item: Item) => {
    const text = words.length ? plainly(wordsOf(item)) : "";
    return words.every((word) => text.includes(word));
  };
  const useful = Object.entries(filters).filter(
    ([label, keeps]) => label === filter.value || (items.some(keeps) && !items.every(keeps)),
  );
  const controls = (
    <div class="builder-finder">
      <input
        type="search"
        aria-label={`Search ${noun}`}
        placeholder="Search"
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        {...bind(sought)}
      />
      {useful.length > 0 && (
        <select aria-label={`Filter ${noun}`} {...bind(filter)}>
          <option value="">All</option>
          {useful.map(([label]) => (
            <option key={label}>{label}</option>
          ))}
        </select>
      )}
    </div>
  );
  return {
    found: items.filter(filters[filter.value] ?? (() => true)).filter(mentioned),
    narrowed: words.length > 0 || !!filter.value,
    controls,
    clear() {
      sought.value = filter.value = "";
    },
  };
}
