import { Download, FileSpreadsheet, Images, Upload } from "lucide-preact";
import { save } from "../files/save";
import { FileButton } from "../map/uploading";
import type { Clashes } from "../protocol/files.gen";
import type { Document, PackText } from "../protocol/queries.gen";
import { ask, canAct, view } from "../session/store";
import { Button, Dialog, Menu, openDialog } from "../ui";
import { SHEET_FILES, sayLoaded, sendPack } from "./loading";
import { PicturesDialog } from "./Pictures";
import { CollectionDialog } from "./sheets/CollectionDialog";
import { kebab, type Shelf } from "./shelves";

/** The table's pack as a file, both ways. */
export function PackFiles({ shelves, shelf }: { shelves: readonly Shelf[]; shelf?: Shelf }) {
  const bring = (file?: File) =>
    openDialog((close) => <CollectionDialog shelves={shelves} file={file} onClose={close} />);

  // A dialog keeps the shelves that it was opened with.
  const ready = canAct.value && shelves.length > 0;
  const pictured = shelves.filter(({ shape }) => shape.pictured);
  pictured.sort((a, b) => Number(b === shelf) - Number(a === shelf));
  const addPictures = () =>
    openDialog((close) => <PicturesDialog shelves={pictured} onClose={close} />);

  /** A sheet is never loaded unseen, whatever its name. */
  async function loadChosen(file: File) {
    try {
      if ((await sendPack(file, { preview: true })).sheets) bring(file);
      else await load(file, "refuse");
    } catch (error) {
      explain(file, error as Error);
    }
  }

  return (
    <>
      <Button icon={FileSpreadsheet} disabled={!ready} onClick={() => bring()}>
        Bring a collection
      </Button>
      <Button icon={Images} disabled={!ready} onClick={addPictures}>
        Add pictures
      </Button>
      <FileButton
        icon={Upload}
        accept={`.toml,.json,${SHEET_FILES}`}
        disabled={!ready}
        onFile={loadChosen}
      >
        Load a pack
      </FileButton>
      <Menu
        label="Download the pack"
        icon={Download}
        items={[
          { label: "As TOML, to edit by hand", onSelect: () => download("toml") },
          { label: "As JSON", onSelect: () => download("json") },
          { label: "As a spreadsheet", onSelect: () => download("xlsx") },
          !!shelf && { label: "This tab as CSV", onSelect: () => download("csv", shelf.kind) },
        ]}
      >
        Download
      </Menu>
    </>
  );
}

async function download(format: PackText["format"], kind?: string) {
  const pack = await ask<Document>({ type: "pack_text", format, kind });
  if (!pack) return;
  const { text } = pack;
  const data = format === "xlsx" ? Uint8Array.from(atob(text), (c) => c.charCodeAt(0)) : text;
  save(new File([data], `${kebab(`${view.value.name} ${kind ?? ""}`)}.${format}`));
}

async function load(file: File, clashes: Clashes) {
  try {
    const { entries, remarks } = await sendPack(file, { clashes });
    sayLoaded(file, entries, remarks);
  } catch (error) {
    explain(file, error as Error);
  }
}

function explain(file: File, { cause, message }: Error) {
  const Outcome = cause === "pack_clash" ? Clash : Report;
  openDialog((close) => <Outcome file={file} message={message} onClose={close} />);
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
