import { Download, Upload } from "lucide-preact";
import type { TargetedEvent } from "preact";
import { useRef } from "preact/hooks";
import { save } from "../files/save";
import { sendFile } from "../files/socket";
import type { Clashes } from "../protocol/files.gen";
import type { Document } from "../protocol/queries.gen";
import { randomId } from "../session/ids";
import { access, ask, canAct, view } from "../session/store";
import { Button, Dialog, Menu, openDialog, toast } from "../ui";
import { kebab } from "./shelves";

/** The table's pack as a file: out as TOML or JSON, and in from either. */
export function PackFiles() {
  const picker = useRef<HTMLInputElement>(null);

  async function loadChosen({ currentTarget: input }: TargetedEvent<HTMLInputElement>) {
    const file = input.files?.[0];
    input.value = ""; // or the same file, once mended, could not be chosen again
    if (file) await load(file, "refuse");
  }

  return (
    <>
      <input ref={picker} type="file" accept=".toml,.json,.txt" hidden onChange={loadChosen} />
      <Button icon={Upload} disabled={!canAct.value} onClick={() => picker.current?.click()}>
        Load a pack
      </Button>
      <Menu
        label="Download the pack"
        icon={Download}
        items={[
          { label: "As TOML, to edit by hand", onSelect: () => download("toml") },
          { label: "As JSON", onSelect: () => download("json") },
        ]}
      >
        Download
      </Menu>
    </>
  );
}

async function download(format: "toml" | "json") {
  const pack = await ask<Document>({ type: "pack_text", format });
  if (pack) save(new File([pack.text], `${kebab(view.value.name)}.${format}`));
}

async function load(file: File, clashes: Clashes) {
  if (!access.value) return;
  const { table, key } = access.value;
  const request = {
    type: "load_pack",
    table,
    key,
    id: randomId(),
    size_bytes: file.size,
    clashes,
  } as const;
  const unwatched = { onProgress() {}, signal: new AbortController().signal };
  try {
    const { entries } = await sendFile(request, file, unwatched, "pack_loaded");
    const loaded = `Loaded ${entries} ${entries === 1 ? "entry" : "entries"} from ${file.name}.`;
    toast(entries ? loaded : `${file.name} has nothing new for this table.`, "good");
  } catch (error) {
    const { cause, message } = error as Error;
    const Outcome = cause === "pack_clash" ? Clash : Report;
    openDialog((close) => <Outcome file={file} message={message} onClose={close} />);
  }
}

interface OutcomeProps {
  file: File;
  message: string;
  onClose: () => void;
}

function Clash({ file, message, onClose }: OutcomeProps) {
  const settle = (clashes: Clashes) => () => load(file, clashes).then(onClose);
  const footer = (
    <>
      <Button onClick={settle("keep")}>Keep the table’s</Button>
      <Button variant="primary" onClick={settle("replace")}>
        Use the file’s
      </Button>
    </>
  );
  return (
    <Dialog title="Which version?" size="small" onClose={onClose} footer={footer}>
      <div class="stack">
        <p>{message}</p>
        <p class="muted">
          New entries are loaded either way. Undo does not bring back a replaced one.
        </p>
      </div>
    </Dialog>
  );
}

function Report({ file, message, onClose }: OutcomeProps) {
  return (
    <Dialog title={`${file.name} was not loaded`} onClose={onClose}>
      <div class="stack">
        <p class="muted">Nothing at the table has changed.</p>
        <ul class="brew-report" aria-label="Faults" tabIndex={0}>
          {message.split("\n").map((fault, index) => (
            <li key={index}>{fault}</li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}
