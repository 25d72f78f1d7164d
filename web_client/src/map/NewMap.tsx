/** The two ways to start a map: from a file, or from a blank grid. */
import { useSignal } from "@preact/signals";
import { Info } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { useTransfer } from "../files/useTransfer";
import type { PictureLoaded } from "../protocol/files.gen";
import { send, view } from "../session/store";
import { narrow, pane } from "../table/panes";
import { Button, bind, Dialog, Field, Notice, openDialog, submits } from "../ui";
import { startAligning, stopAligning } from "./aligning";
import { placing } from "./board";
import { preparing } from "./shown";
import { sendPicture } from "./uploading";

const NAME_LENGTH = 80;

/** Puts a map on the GM's own screen. */
export function prepare(map: string): void {
  preparing.value = map;
  stopAligning();
  placing.value = [];
  if (narrow.value) pane.value = "play";
}

export function uploadMap(file: File): void {
  openDialog((close) => <UploadDialog file={file} onClose={close} />);
}

function nameOf(file: File): string {
  const words = file.name.replace(/\.[^.]*$/, "").replace(/[_\s-]+/g, " ");
  const name = words.trim().replace(/^./u, (first) => first.toLocaleUpperCase());
  return [...name].slice(0, NAME_LENGTH).join("") || "Map";
}

function UploadDialog({ file, onClose }: { file: File; onClose: () => void }) {
  const { run, status, busy } = useTransfer();
  const loaded = useSignal<PictureLoaded | null>(null);

  function open({ created, grid_guessed }: PictureLoaded) {
    prepare(created);
    if (grid_guessed) startAligning(created);
    onClose();
  }

  useEffect(() => {
    run(async (watch) => {
      // A plain picture has no walls yet, so its sight waits for the GM to draw some.
      const vision = !/\.(png|jpe?g|webp)$/i.test(file.name);
      const purpose = { type: "load_map", name: nameOf(file), vision } as const;
      loaded.value = await sendPicture(purpose, file, watch);
    });
  }, []);

  // The map itself comes by the table's socket, which may be the slower of the two.
  const done = loaded.value && loaded.value.created in view.value.atlas.maps ? loaded.value : null;
  useEffect(() => {
    if (done && !done.remarks) open(done);
  }, [done]);

  const footer = done ? (
    <Button variant="primary" onClick={() => open(done)}>
      Open the map
    </Button>
  ) : (
    !busy && <Button onClick={onClose}>Back</Button>
  );
  return (
    <Dialog title={nameOf(file)} size="small" onClose={onClose} footer={footer}>
      <div class="stack">
        {status}
        <div class="stack" role="status">
          {done && !done.grid_guessed && <p>The grid is taken from the file.</p>}
          {done?.remarks?.map((remark) => (
            <Notice key={remark} icon={Info}>
              {remark}
            </Notice>
          ))}
        </div>
      </div>
    </Dialog>
  );
}

export function addBlankMap(): void {
  openDialog((close) => <BlankDialog onClose={close} />);
}

function BlankDialog({ onClose }: { onClose: () => void }) {
  const [name, columns, rows] = [useSignal("Battlefield"), useSignal("24"), useSignal("16")];
  async function add() {
    const size = { columns: Number(columns.value), rows: Number(rows.value) };
    const answer = await send({ type: "add_map", name: name.value, ...size });
    if (answer.type !== "done" || !answer.created) return;
    prepare(answer.created);
    onClose();
  }
  return (
    <Dialog title="A blank grid" size="small" onClose={onClose}>
      <form class="stack" onSubmit={submits(add)}>
        <Field label="Name" help="Players see it once the map is shown.">
          <input autofocus required maxLength={NAME_LENGTH} autocomplete="off" {...bind(name)} />
        </Field>
        <div class="map-pair">
          <Field label="Squares across">
            <input type="number" required min={1} max={200} {...bind(columns)} />
          </Field>
          <Field label="Squares down">
            <input type="number" required min={1} max={200} {...bind(rows)} />
          </Field>
        </div>
        <Button type="submit" variant="primary">
          Add the map
        </Button>
      </form>
    </Dialog>
  );
}
