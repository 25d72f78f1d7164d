import { Dices, Eye, Hammer, SlidersHorizontal, Sprout } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { MomentKind } from "../../protocol/epoch/views.gen";
import { selected } from "../../session/pointing";
import { send } from "../../session/store";
import { Button, Field, type MenuItem } from "../../ui";
import { openAwardAdvances } from "./hero/growth";
import { openHeroBuilder } from "./hero/lazy";
import { openBeginMoment, openCallTrial, openMomentNumbers } from "./momentForms";
import { sheetOverrules, turnOverrules } from "./overrules";
import { type Character, characterOf, has, KINDS, moment, offered, onStage, table } from "./table";

export function GmTools() {
  const everyone = Object.entries(table.value.characters);
  const likely = [selected.value, moment.value?.turn, everyone[0]?.[0]];
  const id = likely.find((each) => each && characterOf(each));
  const character = id && characterOf(id);
  return (
    <div class="stack epoch-tools">
      <Group title="The table">
        <Tools items={tableTools()} />
      </Group>
      {id && character && (
        <>
          <Field label="Overrule for">
            <select
              value={id}
              onChange={(event) => {
                selected.value = event.currentTarget.value;
              }}
            >
              {everyone.map(([key, { name }]) => (
                <option key={key} value={key}>
                  {name}
                </option>
              ))}
            </select>
          </Field>
          <div class="epoch-tool-grid">
            <Tools items={[...sheetOverrules(id, character), ...turnOverrules(id, character)]} />
          </div>
          <Conditions id={id} character={character} />
          {character.hidden && <Detection id={id} character={character} />}
        </>
      )}
    </div>
  );
}

function tableTools(): MenuItem[] {
  const now = moment.value;
  const trial = { label: "Call for a Trial", icon: Dices, onSelect: () => openCallTrial() };
  if (!now) {
    const allow = () => send({ type: "reset_looks" });
    return [
      trial,
      { label: "Allow another look", icon: Eye, onSelect: allow },
      { label: "Award advances", icon: Sprout, onSelect: openAwardAdvances },
      { label: "Make a hero", icon: Hammer, onSelect: openHeroBuilder },
    ];
  }
  const numbers = now.progress ? "Tracks and pace" : "Set the Difficulty";
  const others = (Object.keys(KINDS) as MomentKind[]).filter((kind) => kind !== now.kind);
  return [
    trial,
    { label: numbers, icon: SlidersHorizontal, onSelect: () => openMomentNumbers(now) },
    ...others.map((kind) => ({
      label: `Turn to ${KINDS[kind].name}`,
      icon: KINDS[kind].icon,
      onSelect: () => openBeginMoment(kind),
    })),
  ];
}

function Tools({ items }: { items: readonly MenuItem[] }) {
  return items.map(({ label, icon, onSelect }) => (
    <Button key={label} icon={icon} onClick={onSelect}>
      {label}
    </Button>
  ));
}

function Group({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <fieldset>
      <legend class="eyebrow">{title}</legend>
      <div class="epoch-tool-grid">{children}</div>
    </fieldset>
  );
}

interface Subject {
  id: string;
  character: Character;
}

function Conditions({ id, character }: Subject) {
  const conditions = new Map([
    ...offered("conditions"),
    ["hidden", "Hidden"],
    ["down", "Down"],
    ...(moment.value ? [["surprised", "Surprised"] as const] : []),
    ...(character.marks ?? []).map((mark) => [mark.id, mark.name] as const),
  ]);
  return (
    <Group title="Conditions">
      {[...conditions].map(([condition, name]) => {
        const held = has(character, condition);
        const toggle = () => send({ type: "set_condition", character: id, condition, on: !held });
        return (
          <Button key={condition} aria-pressed={held} onClick={toggle}>
            {name}
          </Button>
        );
      })}
    </Group>
  );
}

function Detection({ id, character }: Subject) {
  const enemies = onStage().filter(
    ([, { side }]) => (side === "foe") !== (character.side === "foe"),
  );
  return (
    <Group title="Detected by">
      {enemies.map(([by, { name }]) => {
        const held = !!character.detected_by?.includes(by);
        const toggle = () => send({ type: "set_detection", character: id, by, on: !held });
        return (
          <Button key={by} aria-pressed={held} onClick={toggle}>
            {name}
          </Button>
        );
      })}
    </Group>
  );
}
