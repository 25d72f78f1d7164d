import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { MarkdownField } from "../markdown/MarkdownField";
import { useDraft } from "../session/drafts";
import type { Reply } from "../session/outbox";
import { canAct } from "../session/store";
import { Button, Dialog, Field, Notice, submits } from "../ui";
import { Overtaken } from "./Overtaken";

interface Writing {
  title: string;
  text?: string;
  revision?: number | null;
  note?: string | null;
  page?: string | null;
}

interface Props<Draft> {
  /** Also the draft's field that names what is being rewritten. */
  noun: "note" | "page";
  draftName: string;
  start: Draft;
  /** As the table has it now. */
  saved?: { title: string; text: string; revision?: number | null };
  whenGone: string;
  notice?: ComponentChildren;
  onSave: (draft: Draft) => Promise<Reply>;
  onClose: () => void;
  /** The fields under the text. */
  children: (draft: Draft, change: (more: Partial<Draft>) => void) => ComponentChildren;
}

/** The form for a note or a journal's page, which someone else may save or delete meanwhile. */
export function Editor<Draft extends Writing>(props: Props<Draft>) {
  const { noun, start, saved, onClose } = props;
  const form = useId();
  const [draft, forget] = useDraft(props.draftName, start);
  const saving = useSignal(false);
  const uploading = useSignal(false);
  const gone = !!start[noun] && !saved;
  const revision = saved?.revision ?? 0;

  function change(more: Partial<Draft> | Partial<Writing>) {
    draft.value = { ...draft.value, ...more };
  }

  function discard() {
    forget();
    onClose();
  }

  async function save(more: Partial<Writing> = {}) {
    saving.value = true;
    const reply = await props.onSave({ ...draft.value, ...more });
    if (reply.type === "done") discard();
    else saving.value = false;
  }

  const saveAsNew = () => save({ [noun]: null, revision: null });
  const ready = canAct.value && !uploading.value;
  const footer = (
    <>
      <Button onClick={discard}>Cancel</Button>
      <Button type="submit" form={form} variant="primary" disabled={!ready}>
        {gone ? `Save as a new ${noun}` : `Save ${noun}`}
      </Button>
    </>
  );
  return (
    <Dialog title={`${start[noun] ? "Edit" : "New"} ${noun}`} onClose={onClose} footer={footer}>
      <form id={form} class="stack" onSubmit={submits(gone ? saveAsNew : save)}>
        {gone && <Notice tone="danger">{props.whenGone}</Notice>}
        {saved && !saving.value && revision !== draft.value.revision && (
          <Overtaken
            noun={noun}
            saved={saved}
            onKeepBoth={saveAsNew}
            onReplace={() => save({ revision })}
          />
        )}
        {props.notice}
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
            uploading.value = now;
          }}
        />
        {props.children(draft.value, change)}
      </form>
    </Dialog>
  );
}
