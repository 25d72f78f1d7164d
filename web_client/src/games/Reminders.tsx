import { useSignal, useSignalEffect } from "@preact/signals";
import { BellRing } from "lucide-preact";
import { undone } from "../feed/Feed";
import { keep, recall } from "../session/preferences";
import { access, feed } from "../session/store";
import { Button, Notice } from "../ui";

/** As many as a page opens with, so that paging back raises no old reminder. */
const LOOK_BACK = 100;

/** The words of each reminder by its feed item, or null once it is done. */
type Kept = Readonly<Record<string, string | null>>;

/** What effects have left for the GM to settle. This browser keeps each until it is done. */
export function Reminders() {
  const stored = `reminders.${access.value?.table}`;
  const kept = useSignal(recall<Kept>(stored, {}));

  function change(to: (before: Kept) => Kept) {
    // Another tab may have written since.
    kept.value = to({ ...kept.peek(), ...recall<Kept>(stored, {}) });
    keep(stored, kept.peek());
  }

  useSignalEffect(() => {
    const struck = undone.value;
    const raised = feed.value
      .slice(-LOOK_BACK)
      .filter(({ id, reminder }) => reminder && !struck.has(id) && !(id in kept.peek()));
    if (raised.length === 0 && !Object.keys(kept.peek()).some((id) => struck.has(id))) return;
    change((before) => {
      const all = { ...Object.fromEntries(raised.map(({ id, text }) => [id, text])), ...before };
      return Object.fromEntries(Object.entries(all).filter(([id]) => !struck.has(id)));
    });
  });

  return Object.entries(kept.value).map(
    ([id, text]) =>
      text && (
        <Notice key={id} tone="secret" icon={BellRing}>
          <div class="row">
            <span class="grow">{text}</span>
            <Button size="small" onClick={() => change((before) => ({ ...before, [id]: null }))}>
              Done
            </Button>
          </div>
        </Notice>
      ),
  );
}
