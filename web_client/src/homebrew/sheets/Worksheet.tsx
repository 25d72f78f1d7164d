import { useSignal } from "@preact/signals";
import { CircleAlert } from "lucide-preact";
import { Checkbox, Field, Notice } from "../../ui";
import { Preview } from "../Preview";
import type { Entry } from "../shape";
import type { Shelf } from "../shelves";
import { Cells, type Correctable } from "./Cells";

/** Flags that a GM often wants on a whole collection, and that no spreadsheet has a column for. */
const FOR_EVERY_ROW = ["open", "everyone", "playable"];

export function Worksheet({ shelves, ...props }: Correctable & { shelves: readonly Shelf[] }) {
  const { sheet, correction, onCorrect } = props;
  const { kind, fields = {}, rows = [], faults = [] } = sheet;
  const chosen = useSignal<number | null>(null);
  const shelf = shelves.find((each) => each.kind === kind);
  const row = rows.find(({ number }) => number === chosen.value) ?? rows[0];
  const kinds = shelves.filter(({ playable }) => !playable);

  return (
    <div class="stack">
      <div class="row sheet-options">
        <Field label="Each row is one of the">
          <select
            value={correction.kind ?? kind ?? ""}
            onChange={(event) =>
              onCorrect({ ...correction, kind: event.currentTarget.value, columns: {}, fill: {} })
            }
          >
            {kinds.map((each) => (
              <option key={each.kind} value={each.kind}>
                {each.label}
              </option>
            ))}
            {sheet.name && <option value="">Leave this worksheet out</option>}
          </select>
        </Field>
        {FOR_EVERY_ROW.filter((flag) => flag in fields).map((flag) => (
          <Checkbox
            key={flag}
            label={`${fields[flag]}, unless a row says not`}
            checked={!!correction.fill?.[flag]}
            onChange={(on) =>
              onCorrect({ ...correction, fill: { ...correction.fill, [flag]: on ? "yes" : "" } })
            }
          />
        ))}
      </div>
      {faults.length > 0 && (
        <Notice tone="danger" icon={CircleAlert}>
          <ul class="sheet-notes" aria-label="Faults" tabIndex={0}>
            {faults.map(({ text }, index) => (
              <li key={index}>{text}</li>
            ))}
          </ul>
        </Notice>
      )}
      {shelf && row && (
        <div class="sheet-split">
          <Cells {...props} chosen={chosen} />
          <section class="stack" aria-label="What the row becomes">
            <p class="eyebrow">Row {row.number} becomes</p>
            {row.entry ? (
              <Preview shelf={shelf} entry={row.entry as Entry} />
            ) : (
              <p class="muted">Nothing, as it stands.</p>
            )}
          </section>
        </div>
      )}
    </div>
  );
}
