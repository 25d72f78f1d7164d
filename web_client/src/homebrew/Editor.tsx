import { useSignal } from "@preact/signals";
import { CircleAlert, Save } from "lucide-preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { canAct, send } from "../session/store";
import { Button, Confirm, Dialog, Notice, submits, toast } from "../ui";
import { type Draft, setDraft } from "./draft";
import { type Fault, readFaults } from "./faults";
import { Fields } from "./form/Control";
import { Brief, Edited, Faults } from "./form/context";
import { Preview } from "./Preview";
import { Recipes } from "./Starter";
import { type Entry, singular } from "./shape";
import { entryOf, freshId, idsOn, isRetired, kebab, nameOf, type Shelf } from "./shelves";

const FAULTS_SUMMED_UP = 3;

interface Props {
  shelf: Shelf;
  draft: Draft;
  onSaved: (id: string) => void;
}

export function Editor({ shelf, draft, onSaved }: Props) {
  const formId = useId();
  const form = useRef<HTMLFormElement>(null);
  const faults = useSignal<readonly Fault[]>([]);
  const leaving = useSignal(false);
  const overtaken = useSignal(false);
  const noun = singular(shelf.label).toLowerCase();

  useLayoutEffect(() => {
    const faulty = form.current?.querySelector<HTMLElement>("[aria-invalid], [data-faulty]");
    (faulty ?? form.current?.querySelector("input"))?.focus();
  }, [faults.value]);

  const name = String(draft.entry.name ?? "");
  const namesake = idsOn(shelf).some(
    (id) => id !== draft.id && kebab(nameOf(shelf.kind, id)) === kebab(name),
  );

  async function save({ id: existing, was }: Pick<Draft, "id" | "was"> = draft) {
    // A number left blank would be saved as its default. The server says every other fault.
    const inputs = [...(form.current?.querySelectorAll("input") ?? [])];
    const blanks = inputs.filter(({ validity }) => validity.valueMissing || validity.badInput);
    for (const blank of blanks) blank.reportValidity();
    if (blanks[0]) return blanks[0].focus();
    const id = existing ?? freshId(shelf.kind, name);
    const only = (entry?: Entry) => ({ [shelf.kind]: { [id]: entry ?? null } });
    const command = { content: only(draft.entry), was: only(was), keep_retired: true };
    const reply = await send({ type: "save_content", ...command }, { quiet: true });
    if (reply.type === "refused") {
      overtaken.value = reply.code === "edited";
      faults.value = readFaults(reply.message, shelf.kind, id);
      return;
    }
    toast(`${name} is saved.`, "good");
    setDraft(null);
    onSaved(id);
  }

  function leave() {
    if (draft.changed) leaving.value = true;
    else setDraft(null);
  }

  const title = draft.id ? `Edit ${nameOf(shelf.kind, draft.id)}` : `New ${noun}`;
  const footer = (
    <>
      {faults.value.length > 0 && <FaultList faults={faults.value} />}
      {namesake && (
        <div class="brew-faults" role="status">
          <Notice icon={CircleAlert}>
            Another {noun} is called {name}. Players could not tell the two apart.
          </Notice>
        </div>
      )}
      <Button onClick={leave}>Cancel</Button>
      {overtaken.value && draft.id ? (
        <>
          <Button variant="primary" onClick={() => save({ id: null })}>
            Keep both
          </Button>
          <Button onClick={() => save({ id: draft.id, was: entryOf(shelf.kind, draft.id ?? "") })}>
            Replace theirs with mine
          </Button>
        </>
      ) : (
        <Button type="submit" form={formId} variant="primary" icon={Save} disabled={!canAct.value}>
          Save {noun}
        </Button>
      )}
    </>
  );
  return (
    <>
      <Dialog title={title} size="large" onClose={leave} footer={footer}>
        <div class="brew-editor">
          <form id={formId} ref={form} noValidate onSubmit={submits(save)}>
            {!draft.id && <Recipes shelf={shelf} draft={draft} />}
            <Faults.Provider value={faults.value}>
              <Edited.Provider value={draft.entry}>
                <Brief.Provider value={!!draft.recipe}>
                  <Fields
                    key={draft.recipe}
                    shape={shelf.shape}
                    place=""
                    value={draft.entry}
                    onChange={(entry) =>
                      setDraft({ ...draft, entry: entry as Entry, changed: true })
                    }
                  />
                </Brief.Provider>
              </Edited.Provider>
            </Faults.Provider>
          </form>
          <section class="brew-preview stack" aria-label="Preview">
            <Preview shelf={shelf} entry={draft.entry} />
            <p class="field-help">{consequence(shelf, draft)}</p>
          </section>
        </div>
      </Dialog>
      {leaving.value && (
        <Confirm
          danger
          title="Discard your changes?"
          action="Discard"
          onConfirm={() => setDraft(null)}
          onClose={() => {
            leaving.value = false;
          }}
        >
          <p>This {noun} has changes that are not saved.</p>
        </Confirm>
      )}
    </>
  );
}

function FaultList({ faults }: { faults: readonly Fault[] }) {
  return (
    <div class="brew-faults" role="alert">
      <Notice tone="danger" icon={CircleAlert}>
        <strong>Not saved.</strong>{" "}
        {faults
          .slice(0, FAULTS_SUMMED_UP)
          .map((fault) => fault.summary)
          .join(" ")}
        {faults.length > FAULTS_SUMMED_UP && ` And ${faults.length - FAULTS_SUMMED_UP} more.`}
      </Notice>
    </div>
  );
}

function consequence({ kind }: Shelf, { id, entry }: Draft): string {
  if (id && isRetired(kind, id)) return "It stays retired, and those who hold it get the edit.";
  if (id && ["templates", "scenes"].includes(kind)) return "Those already added stay as they are.";
  if (id) return "An edit applies from now on to all who hold it. The past stays as it was.";
  return entry.playable
    ? "Players can pick it once it is saved."
    : "It stays secret until it is used, unless you open it to everyone.";
}
