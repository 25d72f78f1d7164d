import { type Signal, useSignal } from "@preact/signals";
import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { Correction, SheetColumn, SheetPreview, SheetRow } from "../../protocol/sheets.gen";
import { Badge, Checkbox, IconButton } from "../../ui";

const PAGE_ROWS = 25;
const CHANGES = { new: "New", same: "Same", different: "Differs" };

export interface Correctable {
  sheet: SheetPreview;
  correction: Correction;
  onCorrect: (correction: Correction) => void;
}

type Props = Correctable & { chosen: Signal<number | null> };

/** The worksheet itself, with each column's field above it, and each cell open to mending. */
export function Cells(props: Props) {
  const { columns = [], rows = [], faults = [] } = props.sheet;
  const page = useSignal(0);
  const onlyFaults = useSignal(false);
  const faulty = rows.filter(({ number }) => faults.some(({ row }) => row === number));
  const listed = onlyFaults.value && faulty.length ? faulty : rows;
  const last = Math.ceil(listed.length / PAGE_ROWS) - 1;
  const at = Math.min(page.value, last);
  const turn = (by: number) => () => {
    page.value = at + by;
  };

  return (
    <div class="stack">
      <div class="sheet-scroll">
        <table class="sheet" aria-label="Rows">
          <thead>
            <tr>
              <th scope="col">Row</th>
              {columns.map((column) => (
                <Heading key={column.letter} {...props} column={column} />
              ))}
            </tr>
          </thead>
          <tbody>
            {listed.slice(at * PAGE_ROWS, (at + 1) * PAGE_ROWS).map((row) => (
              <Row key={row.number} {...props} row={row} />
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > PAGE_ROWS && (
        <div class="row">
          <IconButton icon={ChevronLeft} label="Earlier rows" disabled={!at} onClick={turn(-1)} />
          <span class="small">
            Page {at + 1} of {last + 1}
          </span>
          <IconButton
            icon={ChevronRight}
            label="Later rows"
            disabled={at === last}
            onClick={turn(1)}
          />
          {faulty.length > 0 && (
            <Checkbox
              label="Only rows with faults"
              checked={onlyFaults.value}
              onChange={(on) => {
                onlyFaults.value = on;
              }}
            />
          )}
        </div>
      )}
    </div>
  );
}

function Heading({ sheet, correction, onCorrect, column }: Props & { column: SheetColumn }) {
  const { letter, heading, field } = column;
  const choose = (chosen: string) =>
    onCorrect({ ...correction, columns: { ...correction.columns, [letter]: chosen } });
  return (
    <th scope="col" data-unused={!field || undefined}>
      <span class="muted">{letter}</span> <bdi>{heading}</bdi>
      <select
        aria-label={`Column ${letter} holds`}
        value={correction.columns?.[letter] ?? field ?? ""}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        <option value="">Left out</option>
        {Object.entries(sheet.fields ?? {}).map(([path, label]) => (
          <option key={path} value={path}>
            {label}
          </option>
        ))}
      </select>
    </th>
  );
}

function Row({ sheet, correction, onCorrect, chosen, row }: Props & { row: SheetRow }) {
  const { number, cells, change } = row;
  const { skip = [], cells: edits = {} } = correction;
  const taken = !skip.includes(number);
  const faults = sheet.faults?.filter((fault) => fault.row === number) ?? [];
  const take = () =>
    onCorrect({
      ...correction,
      skip: taken ? [...skip, number] : skip.filter((n) => n !== number),
    });
  const edit = (letter: string, text: string) =>
    onCorrect({
      ...correction,
      cells: { ...edits, [number]: { ...edits[number], [letter]: text } },
    });

  return (
    <tr
      aria-current={chosen.value === number}
      data-unused={!taken || undefined}
      onFocusIn={() => {
        chosen.value = number;
      }}
    >
      <th scope="row">
        <label class="checkbox">
          <input
            type="checkbox"
            aria-label={`Load row ${number}`}
            checked={taken}
            onChange={take}
          />
          {number}
          {faults.length > 0 ? (
            <Badge tone="danger">Fault</Badge>
          ) : (
            change && <Badge tone={change === "new" ? "good" : "muted"}>{CHANGES[change]}</Badge>
          )}
        </label>
      </th>
      {sheet.columns?.map(({ letter, field }, index) => {
        const fault = faults.find((each) => each.letter === letter);
        return (
          <td key={letter} data-unused={!field || undefined}>
            <textarea
              rows={1}
              wrap="off"
              dir="auto"
              aria-label={`Row ${number}, column ${letter}`}
              aria-invalid={!!fault}
              title={fault?.cause}
              readOnly={!field}
              // Not `value`, or an answer about one cell would wipe out the typing in the next.
              defaultValue={cells[index]}
              key={field ? "whole" : "shortened"}
              onChange={(event) => edit(letter, event.currentTarget.value)}
              onKeyDown={(event) => {
                if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
                event.preventDefault();
                edit(letter, event.currentTarget.value);
              }}
            />
          </td>
        );
      })}
    </tr>
  );
}
