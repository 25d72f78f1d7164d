import { BookOpen, Download, Upload } from "lucide-preact";
import { newTransfer, useTransfer } from "../files/useTransfer";
import { FileButton } from "../map/uploading";
import type { AdventureLoaded, Clashes } from "../protocol/files.gen";
import { access } from "../session/store";
import { Button, Dialog, openDialog, toast } from "../ui";
import { saveAdventure, sendAdventure, sendStarter } from "./files";

/** It goes on while the GM looks at another tab. */
const transfer = newTransfer();

export function AdventureFiles({ empty }: { empty: boolean }) {
  const { run, status, busy } = useTransfer(transfer);
  const { table = "", key = "" } = access.value ?? {};
  const seat = { table, key };

  const load = (file: File, clashes: Clashes = "refuse") =>
    run(async (watch) => {
      try {
        sayLoaded(await sendAdventure(seat, file, clashes, watch));
      } catch (error) {
        const { cause, message } = error as Error;
        if (cause !== "pack_clash") throw error;
        askWhich(message, (choice) => load(file, choice));
      }
    });
  const starter = () => run(async (watch) => sayLoaded(await sendStarter(seat, watch)));

  return (
    <section class="stack" aria-labelledby="scenes-adventure">
      <h2 id="scenes-adventure" class="eyebrow">
        Adventure
      </h2>
      <p class="muted small">
        One file with the scenes, maps, handouts and pack, and no play or seats. It loads into any
        table of this game.
      </p>
      {empty && (
        <Button icon={BookOpen} disabled={busy} onClick={starter}>
          Load the starter adventure
        </Button>
      )}
      <FileButton icon={Upload} disabled={busy} onFile={load}>
        Load an adventure
      </FileButton>
      {!empty && (
        <Button
          icon={Download}
          disabled={busy}
          onClick={() => run((watch) => saveAdventure(seat, watch))}
        >
          Download this adventure
        </Button>
      )}
      {status}
    </section>
  );
}

function sayLoaded({ name, scenes, remarks = [] }: AdventureLoaded) {
  const loaded = `${name} is loaded, with ${scenes} ${scenes === 1 ? "scene" : "scenes"}.`;
  toast([loaded, ...remarks].join(" "), "good");
}

function askWhich(message: string, choose: (clashes: Clashes) => unknown) {
  openDialog((close) => {
    const settle = (clashes: Clashes) => () => {
      close();
      choose(clashes);
    };
    const footer = (
      <>
        <Button onClick={settle("keep")}>Keep the table’s</Button>
        <Button variant="primary" onClick={settle("replace")}>
          Use the adventure’s
        </Button>
      </>
    );
    return (
      <Dialog title="Which version?" size="small" onClose={close} footer={footer}>
        <p>{message} All that is new is loaded either way.</p>
      </Dialog>
    );
  });
}
