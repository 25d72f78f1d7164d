import "./gm.css";
import { useSignal } from "@preact/signals";
import { BookOpen, Drama, Plus, Skull, UserRound } from "lucide-preact";
import { openHomebrew } from "../homebrew/lazy";
import { openMap } from "../map/shown";
import type { Side } from "../protocol/base.gen";
import type { Scene } from "../protocol/pack.gen";
import { send, view } from "../session/store";
import {
  Badge,
  Button,
  bind,
  Checkbox,
  Confirm,
  Dialog,
  Emblem,
  Empty,
  Field,
  openDialog,
  Tabs,
  toast,
} from "../ui";
import { castInWords, packOf } from "./pack";

const TABS = [
  { id: "creatures", label: "Creatures", icon: Skull },
  { id: "scenes", label: "Scenes", icon: Drama },
  { id: "heroes", label: "Heroes", icon: UserRound },
] as const;

type Shelf = (typeof TABS)[number]["id"];

export function AddDialog({ onClose }: { onClose: () => void }) {
  const shelf = useSignal<Shelf>("creatures");
  const search = useSignal("");
  const side = useSignal<Side>("foe");
  const owner = useSignal("");
  // Whoever is added to a map that is being prepared must not be seen to enter.
  const manner = useSignal({ offstage: openMap.value !== view.value.atlas.shown, hidden: false });
  const { offstage, hidden } = manner.value;
  const { characters, seats } = view.value;
  const entries = onShelf(shelf.value).filter(({ name, text }) =>
    `${name} ${text}`.toLowerCase().includes(search.value.trim().toLowerCase()),
  );

  async function add(id: string, name: string) {
    const character = { type: "add_character", template: id, offstage };
    const commands = {
      creatures: { ...character, side: side.value, hidden },
      heroes: { ...character, side: "party", owner: owner.value || null },
      scenes: { type: "add_scene", scene: id, offstage },
    };
    if ((await send(commands[shelf.value])).type !== "done" || shelf.value !== "scenes") return;
    toast(offstage ? `${name} waits off stage.` : `${name} is on stage.`, "good");
    onClose();
  }

  function addOrAsk(id: string, name: string, cast: Scene["cast"]) {
    const twins = (cast?.map(({ template }) => template) ?? [id]).flatMap(uniqueAtTable);
    if (twins.length === 0) return add(id, name);
    openDialog((close) => (
      <Confirm
        title={`Add ${name} again?`}
        action="Add anyway"
        onConfirm={() => add(id, name)}
        onClose={close}
      >
        One of a kind, and at the table already: {twins.join(", ")}.
      </Confirm>
    ));
  }

  const flag = (name: keyof typeof manner.value) => (on: boolean) => {
    manner.value = { ...manner.value, [name]: on };
  };
  const footer = (
    <>
      <Button variant="quiet" icon={BookOpen} onClick={openHomebrew}>
        Make your own
      </Button>
      <Button onClick={onClose}>Done</Button>
    </>
  );
  return (
    <Dialog title="Add to the table" onClose={onClose} footer={footer}>
      <Tabs
        label="What to add"
        tabs={TABS}
        current={shelf.value}
        onChange={(id) => {
          shelf.value = id;
        }}
      >
        <div class="add-manner">
          <Field label="Search">
            <input type="search" {...bind(search)} />
          </Field>
          {shelf.value === "creatures" && (
            <Field label="Side">
              <select {...bind(side)}>
                <option value="foe">Foe</option>
                <option value="ally">Ally</option>
                <option value="party">Party</option>
              </select>
            </Field>
          )}
          {shelf.value === "heroes" && (
            <Field label="Played by">
              <select {...bind(owner)}>
                <option value="">Whoever claims it</option>
                {Object.entries(seats).map(
                  ([id, { name, role }]) =>
                    role === "player" && (
                      <option key={id} value={id}>
                        {name}
                      </option>
                    ),
                )}
              </select>
            </Field>
          )}
          <Checkbox label="Off stage" checked={offstage} onChange={flag("offstage")} />
          {shelf.value === "creatures" && (
            <Checkbox label="Hidden" checked={hidden} onChange={flag("hidden")} />
          )}
        </div>
        <ul class="listing add-shelf">
          {entries.map(({ id, name, text, cast }) => {
            const present = Object.values(characters).filter((each) => each.template === id).length;
            return (
              <li key={id}>
                <Emblem
                  name={name}
                  tone={
                    { creatures: side.value, heroes: "party" as const, scenes: "accent" as const }[
                      shelf.value
                    ]
                  }
                />
                <div class="grow">
                  <strong>{name}</strong>{" "}
                  {!cast && present > 0 && <Badge tone="good">{present} at the table</Badge>}
                  <p class="muted small">{text}</p>
                  {cast && <p class="small">{castInWords(cast)}</p>}
                </div>
                <Button
                  icon={Plus}
                  aria-label={`Add ${name}`}
                  onClick={() => addOrAsk(id, name, cast)}
                >
                  Add
                </Button>
              </li>
            );
          })}
        </ul>
        {entries.length === 0 && (
          <Empty title="Nothing fits">Try another word, or make your own.</Empty>
        )}
      </Tabs>
    </Dialog>
  );
}

function onShelf(shelf: Shelf): (Pick<Scene, "name" | "text" | "cast"> & { id: string })[] {
  const { templates, retired } = view.value;
  if (shelf === "scenes") {
    const scenes = Object.entries(packOf(view.value).scenes ?? {});
    const offered = scenes.filter(([id]) => !retired?.includes(`scenes/${id}`));
    return offered.map(([id, { name, text = "", cast = [] }]) => ({ id, name, text, cast }));
  }
  const fitting = Object.entries(templates).filter(
    ([, each]) => each.playable === (shelf === "heroes"),
  );
  return fitting.map(([id, template]) => ({ id, ...template }));
}

function uniqueAtTable(template: string): string[] {
  if (!packOf(view.value).templates?.[template]?.unique) return [];
  const made = Object.values(view.value.characters).filter((each) => each.template === template);
  return made.map(({ name }) => name);
}
