import { useSignal } from "@preact/signals";
import { Eye, ImagePlus, Pencil } from "lucide-preact";
import { useRef } from "preact/hooks";
import { FileButton, IMAGES, sendPicture } from "../map/uploading";
import { Button, Field } from "../ui";
import { Markdown } from "./Markdown";

interface Props {
  text: string;
  onChange: (text: string) => void;
  /** While a picture is on its way, the text is not ready to save. */
  onBusy: (busy: boolean) => void;
}

/** A text box for Markdown, into which pictures can be pasted or dropped. */
export function MarkdownField({ text, onChange, onBusy }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const previewing = useSignal(false);
  const sending = useSignal(0);
  const failure = useSignal<string | null>(null);

  async function insert(files: readonly File[]) {
    failure.value = null;
    onBusy(++sending.value > 0);
    for (const file of files) {
      try {
        const { created } = await sendPicture({ type: "load_art" }, file);
        const area = box.current;
        if (!area) return;
        // A file's name may give a secret away, so it is not used for the words.
        const [at, picture] = [area.selectionEnd, `![](picture:${created})\n`];
        // Without an empty line it would join the list, quotation or table above it.
        const breaks = /\n{0,2}$/.exec(area.value.slice(0, at))?.[0].length ?? 0;
        area.setRangeText("\n".repeat(at && 2 - breaks) + picture, at, at, "end");
        onChange(area.value);
      } catch (error) {
        failure.value = `${file.name}: ${(error as Error).message}`;
      }
    }
    onBusy(--sending.value > 0);
  }

  function take(event: Event, carried: DataTransfer | null) {
    // Words copied from a word processor come with a picture of themselves.
    if (!carried?.files.length || (event.type === "paste" && carried.types.includes("text/plain")))
      return;
    event.preventDefault();
    insert([...carried.files]);
  }

  return (
    <div class="stack">
      <div hidden={previewing.value}>
        <Field
          label="Text"
          help="Markdown works: **bold**, *italic*, # headings and lists. Paste or drop a picture."
        >
          <textarea
            ref={box}
            name="text"
            rows={8}
            maxLength={4000}
            dir="auto"
            value={text}
            onInput={(event) => onChange(event.currentTarget.value)}
            onPaste={(event) => take(event, event.clipboardData)}
            onDrop={(event) => take(event, event.dataTransfer)}
          />
        </Field>
      </div>
      {previewing.value && (
        <section class="panel" aria-label="Preview">
          <Markdown text={text} />
        </section>
      )}
      <div class="row">
        <FileButton icon={ImagePlus} accept={IMAGES} onFile={(file) => insert([file])}>
          Add a picture
        </FileButton>
        <Button
          icon={previewing.value ? Pencil : Eye}
          onClick={() => {
            previewing.value = !previewing.value;
          }}
        >
          {previewing.value ? "Write" : "Preview"}
        </Button>
        <p class={failure.value ? "field-error" : "muted small"} role="status">
          {sending.value ? "Sending the picture…" : failure.value}
        </p>
      </div>
    </div>
  );
}
