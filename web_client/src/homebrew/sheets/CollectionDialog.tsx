import "./sheets.css";
import { useSignal } from "@preact/signals";
import { CircleAlert, FileSpreadsheet, Info } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { DropZone } from "../../files/DropZone";
import type { Clashes, PackLoaded } from "../../protocol/files.gen";
import type { Correction } from "../../protocol/sheets.gen";
import { canAct } from "../../session/store";
import { Button, bind, Dialog, Field, Notice, Tabs } from "../../ui";
import { counted, SHEET_FILES, sayLoaded, sendPack } from "../loading";
import type { Shelf } from "../shelves";
import { Worksheet } from "./Worksheet";

const TITLE = "Bring a collection";

interface Props {
  shelves: readonly Shelf[];
  file?: File;
  onClose: () => void;
}

/** From a spreadsheet to the table's pack, by way of a preview that the GM can correct. */
export function CollectionDialog({ file: given, ...props }: Props) {
  const file = useSignal(given);
  const choose = (chosen?: File) => {
    file.value = chosen;
  };
  if (!file.value) return <Source onFile={choose} onClose={props.onClose} />;
  return <Review {...props} file={file.value} onBack={() => choose()} />;
}

function Source({ onFile, onClose }: { onFile: (file: File) => void; onClose: () => void }) {
  const rows = useSignal("");
  const read = () => onFile(new File([rows.value], "the pasted rows"));
  const footer = (
    <Button variant="primary" disabled={!rows.value.trim()} onClick={read}>
      Read these rows
    </Button>
  );
  return (
    <Dialog title={TITLE} onClose={onClose} footer={footer}>
      <div class="stack">
        <p class="muted">
          One entry a row, under a header with a Name column. You see what each row becomes before
          anything is loaded.
        </p>
        <DropZone
          icon={FileSpreadsheet}
          accept={SHEET_FILES}
          action="Choose a file"
          onFiles={([file]) => file && onFile(file)}
        >
          Drop a CSV, xlsx or ods file here
        </DropZone>
        <Field label="Or paste rows" help="Copy them from your spreadsheet, with their header.">
          <textarea class="sheet-paste" rows={6} wrap="off" spellcheck={false} {...bind(rows)} />
        </Field>
      </div>
    </Dialog>
  );
}

function Review({ file, shelves, onBack, onClose }: Props & { file: File; onBack: () => void }) {
  const corrections = useSignal<Record<string, Correction>>({});
  const clashes = useSignal<Clashes>("keep");
  const result = useSignal<PackLoaded | null>(null);
  const failure = useSignal<string | null>(null);
  const reading = useSignal(true);
  const open = useSignal<string | null>(null);
  const wishes = { corrections: corrections.value, clashes: clashes.value };

  useEffect(() => {
    const asking = new AbortController();
    reading.value = true;
    sendPack(file, { ...wishes, preview: true }, asking.signal).then(
      (preview) => settle(preview, null),
      (error: Error) => asking.signal.aborted || settle(result.value, error.message),
    );
    return () => asking.abort();
  }, [corrections.value, clashes.value]);

  function settle(preview: PackLoaded | null, message: string | null) {
    [result.value, failure.value, reading.value] = [preview, message, false];
  }

  async function load() {
    try {
      sayLoaded(file, (await sendPack(file, wishes)).entries);
      onClose();
    } catch (error) {
      failure.value = (error as Error).message;
    }
  }

  const { sheets = [], remarks = [], entries = 0 } = result.value ?? {};
  const sheet = sheets.find(({ name }) => name === open.value) ?? sheets[0];
  const faulty = sheets.some(({ faults }) => faults?.length);
  const differing = sheets.flatMap(({ rows = [] }) => rows).filter((r) => r.change === "different");
  const worksheet = sheet && (
    <Worksheet
      key={sheet.name}
      sheet={sheet}
      shelves={shelves}
      correction={corrections.value[sheet.name] ?? {}}
      onCorrect={(correction) => {
        corrections.value = { ...corrections.value, [sheet.name]: correction };
      }}
    />
  );
  const footer = (
    <>
      {differing.length > 0 && (
        <Field label={`The table has another version of ${counted(differing.length)}`}>
          <select {...bind(clashes)}>
            <option value="keep">Keep the table’s</option>
            <option value="replace">Use the sheet’s</option>
          </select>
        </Field>
      )}
      <p class="sheet-status muted small" role="status">
        {reading.value ? "Reading…" : faulty && "Mend or untick the rows with faults."}
      </p>
      <Button onClick={onBack}>Another file</Button>
      <Button
        variant="primary"
        disabled={!canAct.value || reading.value || faulty || !entries}
        onClick={load}
      >
        Load {counted(entries)}
      </Button>
    </>
  );
  return (
    <Dialog title={TITLE} size="large" onClose={onClose} footer={footer}>
      <div class="stack sheet-review">
        {failure.value && (
          <div role="alert">
            <Notice tone="danger" icon={CircleAlert}>
              <p class="sheet-lines">{failure.value}</p>
            </Notice>
          </div>
        )}
        {remarks.length > 0 && (
          <Notice icon={Info}>
            <ul class="sheet-notes" aria-label="Left out" tabIndex={0}>
              {remarks.map((remark) => (
                <li key={remark}>{remark}</li>
              ))}
            </ul>
          </Notice>
        )}
        {sheet && sheets.length > 1 ? (
          <Tabs
            label="Worksheets"
            tabs={sheets.map(({ name, faults }) => ({
              id: name,
              label: name,
              icon: faults?.length ? CircleAlert : undefined,
            }))}
            current={sheet.name}
            onChange={(name) => {
              open.value = name;
            }}
          >
            {worksheet}
          </Tabs>
        ) : (
          worksheet
        )}
      </div>
    </Dialog>
  );
}
