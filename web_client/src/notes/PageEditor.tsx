import { useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import { MarkdownField } from "../markdown/MarkdownField";
import type { SavePage } from "../protocol/handouts.gen";
import { useDraft } from "../session/drafts";
import { canAct, seat, send, view } from "../session/store";
import { Button, Checkbox, Dialog, Field, Notice, openDialog, submits } from "../ui";
import { Overtaken } from "./Overtaken";

type Draft = Omit<SavePage, "type">;

/** Opens the form for a new page of a journal, or for the one named by `page`. */
export function openPageEditor(start: Partial<Draft>): void {
  openDialog((close) => <PageEditor start={{ title: "", ...start }} onClose={close} />);
}

function PageEditor({ start, onClose }: { start: Draft; onClose: () => void }) {
  const form = useId();
  const [draft, forget] = useDraft(`page.${start.page ?? `new.${!!start.shared}`}`, start);
  const busy = useSignal(false);
  const saved = view.value.journal?.[start.page ?? ""];
  const gone = !!start.page && !saved;
  const revision = saved?.revision ?? 0;
  const change = (more: Partial<Draft>) => {
    draft.value = { ...draft.value, ...more };
  };

  function discard() {
    forget();
    onClose();
  }

  async function save(more: Partial<Draft> = {}) {
    busy.value = true;
    const reply = await send({ type: "save_page", ...draft.value, ...more });
    if (reply.type === "done") discard();
    else busy.value = false;
  }

  const saveAsNew = () => save({ page: null, revision: null });
  const footer = (
    <>
      <Button onClick={discard}>Cancel</Button>
      <Button type="submit" form={form} variant="primary" disabled={!canAct.value || busy.value}>
        {gone ? "Save as a new page" : "Save page"}
      </Button>
    </>
  );
  return (
    <Dialog title={start.page ? "Edit page" : "New page"} onClose={onClose} footer={footer}>
      <form id={form} class="stack" onSubmit={submits(gone ? saveAsNew : save)}>
        {gone && <Notice tone="danger">This page is no longer in the journal.</Notice>}
        {saved && !busy.value && revision !== draft.value.revision && (
          <Overtaken
            noun="page"
            saved={saved}
            onKeepBoth={saveAsNew}
            onReplace={() => save({ revision })}
          />
        )}
        <Field label="Title">
          <input
            name="title"
            required
            autofocus
            maxLength={80}
            value={draft.value.title}
            onInput={(event) => change({ title: event.currentTarget.value })}
          />
        </Field>
        <MarkdownField
          text={draft.value.text ?? ""}
          onChange={(text) => change({ text })}
          onBusy={(now) => {
            busy.value = now;
          }}
        />
        <Checkbox
          label="Shared: every player may read and write it"
          help="A GM can read every page, shared or not. Spectators see none."
          checked={!!draft.value.shared}
          disabled={!!saved && saved.author !== seat.value}
          onChange={(shared) => change({ shared })}
        />
      </form>
    </Dialog>
  );
}
