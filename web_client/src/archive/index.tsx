import { Download, Upload } from "lucide-preact";
import type { TargetedEvent } from "preact";
import { useRef } from "preact/hooks";
import { save } from "../files/save";
import { fetchExport, sendImport } from "../files/socket";
import { useTransfer } from "../files/useTransfer";
import type { Imported } from "../protocol/files.gen";
import { access } from "../session/store";
import { Button, toast } from "../ui";

/** In the GM's table settings. */
export function ExportButton() {
  const { run, status } = useTransfer();
  const exportTable = () =>
    run(async (watch) => {
      if (!access.value) return;
      const file = await fetchExport(access.value.table, access.value.key, watch);
      save(file);
      toast(`Exported as ${file.name}.`);
    });
  return (
    <div class="stack">
      <div class="row">
        <Button icon={Download} onClick={exportTable}>
          Export this table
        </Button>
      </div>
      <p class="small muted">
        One file with all of its history, homebrew and pictures. It holds your secrets and every
        whisper, but nobody’s link.
      </p>
      {status}
    </div>
  );
}

/** On the host's home page. */
export function ImportForm(props: { hostKey: string; onImported: (imported: Imported) => void }) {
  const { run, status, busy } = useTransfer();
  const picker = useRef<HTMLInputElement>(null);

  async function importChosen({ currentTarget: input }: TargetedEvent<HTMLInputElement>) {
    const file = input.files?.[0];
    // Otherwise choosing the same file again would do nothing.
    input.value = "";
    if (!file) return;
    await run(async (watch) => props.onImported(await sendImport(file, props.hostKey, watch)));
  }

  return (
    <div class="stack">
      <div class="row">
        <Button icon={Upload} disabled={busy} onClick={() => picker.current?.click()}>
          Import a table
        </Button>
        <input ref={picker} type="file" hidden onChange={importChosen} />
      </div>
      <p class="small muted">
        Choose an exported <code>.untold</code> file. It becomes a new table, with a new link for
        each seat.
      </p>
      {status}
    </div>
  );
}
