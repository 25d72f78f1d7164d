import "./presented.css";
import { X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { Markdown } from "../markdown/Markdown";
import type { PresentedView } from "../protocol/handouts.gen";
import { useDraft } from "../session/drafts";
import { canAct, isGm, send } from "../session/store";
import { announce, Button, IconButton } from "../ui";

/** The note that the GM has put on every screen. It takes no focus, so typing goes on. */
export function Presented({ note }: { note: PresentedView }) {
  const [putAway] = useDraft("presented", "");
  useEffect(() => announce(`The GM shows ${note.title}.`), [note.id]);
  if (putAway.value === note.id) return null;
  const close = () => {
    putAway.value = note.id;
  };
  return (
    <section class="presented" aria-label="On everyone’s screen">
      <div class="dialog-head">
        <h2 dir="auto">{note.title}</h2>
        {isGm.value && canAct.value ? (
          <Button size="small" onClick={() => send({ type: "present_note" })}>
            Take it down
          </Button>
        ) : (
          <IconButton icon={X} label="Put it away" onClick={close} />
        )}
      </div>
      <div class="dialog-body" tabIndex={0}>
        <Markdown text={note.text} />
      </div>
    </section>
  );
}
