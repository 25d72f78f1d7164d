import type { SavePage } from "../protocol/handouts.gen";
import { seat, send, view } from "../session/store";
import { Checkbox, openDialog } from "../ui";
import { Editor } from "./Editor";

type Draft = Omit<SavePage, "type">;

/** Opens the form for a new page of a journal, or for the one named by `page`. */
export function openPageEditor(start: Partial<Draft>): void {
  openDialog((close) => <PageEditor start={{ title: "", ...start }} onClose={close} />);
}

function PageEditor({ start, onClose }: { start: Draft; onClose: () => void }) {
  const saved = view.value.journal?.[start.page ?? ""];
  return (
    <Editor
      noun="page"
      draftName={`page.${start.page ?? `new.${!!start.shared}`}`}
      start={start}
      saved={saved}
      whenGone="This page is no longer in the journal."
      onSave={(draft) => send({ type: "save_page", ...draft })}
      onClose={onClose}
    >
      {(draft, change) => (
        <Checkbox
          label="Shared: every player may read and write it"
          help="A GM can read every page, shared or not. Spectators see none."
          checked={!!draft.shared}
          disabled={!!saved && saved.author !== seat.value}
          onChange={(shared) => change({ shared })}
        />
      )}
    </Editor>
  );
}
