import "./homebrew.css";
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { GAMES } from "../games/registry";
import { ask, view } from "../session/store";
import { Dialog, Tabs } from "../ui";
import { draft } from "./draft";
import { Editor } from "./Editor";
import { Library } from "./Library";
import { PackFiles } from "./PackFiles";
import { askStarter, News } from "./Starter";
import type { Schema } from "./shape";
import { type Shelf, shelvesOf } from "./shelves";

export function HomebrewDialog({ onClose }: { onClose: () => void }) {
  const shelves = useSignal<Shelf[]>([]);
  const open = useSignal(draft.value?.shelf);
  const chosen = useSignal<string | null>(null);

  useEffect(() => {
    askStarter();
    const asked = [ask<Schema>({ type: "pack_schema" }), GAMES[view.value.game]?.load()] as const;
    Promise.all(asked).then(([schema, loaded]) => {
      if (schema && loaded) shelves.value = shelvesOf(schema, loaded.game);
      else onClose();
    });
  }, []);

  const shelf = shelves.value.find(({ label }) => label === open.value) ?? shelves.value[0];
  const choose = (id: string) => {
    chosen.value = id;
  };
  return (
    <>
      <Dialog
        title="Homebrew"
        size="large"
        onClose={onClose}
        footer={<PackFiles shelves={shelves.value} shelf={shelf} />}
      >
        <News />
        {shelf ? (
          <Tabs
            class="brew"
            label="Kinds of content"
            tabs={shelves.value.map(({ label }) => ({ id: label, label }))}
            current={shelf.label}
            onChange={(label) => {
              open.value = label;
            }}
          >
            <Library key={shelf.label} shelf={shelf} chosen={chosen.value} onChoose={choose} />
          </Tabs>
        ) : (
          <p class="brew muted">Opening the pack…</p>
        )}
      </Dialog>
      {shelf && draft.value && <Editor shelf={shelf} draft={draft.value} onSaved={choose} />}
    </>
  );
}
