import { useSignal } from "@preact/signals";
import { Pencil } from "lucide-preact";
import { ExportButton } from "../archive/lazy";
import type { SettingView } from "../protocol/views.gen";
import { send, view } from "../session/store";
import { askForName } from "../table/questions";
import { Button, Checkbox, Dialog, Field } from "../ui";

export function SettingsDialog({ onClose }: { onClose: () => void }) {
  const { settings } = view.value;
  const groups = {
    "This table": settings.filter((each) => !each.house_rule),
    "House rules": settings.filter((each) => each.house_rule),
  };
  const rename = () =>
    askForName({
      title: "Rename the table",
      value: view.value.name,
      save: (name) => send({ type: "rename_table", name }),
    });
  return (
    <Dialog title="Table settings" onClose={onClose}>
      <p class="muted small">Each change applies at once, and the feed tells the table.</p>
      <div class="row settings-group">
        <Button icon={Pencil} onClick={rename}>
          Rename the table
        </Button>
      </div>
      {Object.entries(groups).map(
        ([title, members]) =>
          members.length > 0 && (
            <section key={title} class="stack settings-group">
              <h3>{title}</h3>
              {members.map((setting) => (
                <Setting key={setting.id} setting={setting} />
              ))}
            </section>
          ),
      )}
      <section class="stack settings-group">
        <h3>Keep a copy</h3>
        <ExportButton />
      </section>
    </Dialog>
  );
}

function Setting({ setting }: { setting: SettingView }) {
  const { id, label, help, choices, most } = setting;
  /** What has been entered but not yet stored. It falls back if the server refuses it. */
  const entered = useSignal<SettingView["value"] | null>(null);
  const value = entered.value ?? setting.value;

  async function save(wanted: SettingView["value"]) {
    entered.value = wanted;
    await send({ type: "change_settings", settings: { [id]: wanted } });
    if (entered.value === wanted) entered.value = null;
  }

  if (typeof value === "boolean")
    return <Checkbox label={label} help={help} checked={value} onChange={save} />;
  const numeric = typeof setting.value === "number";
  const read = (text: string) => (numeric ? Number(text) : text);
  return (
    <Field label={label} help={help}>
      {choices?.length ? (
        <select value={value} onChange={(event) => save(read(event.currentTarget.value))}>
          {choices.map((choice) => (
            <option key={choice} value={choice}>
              {inWords(String(choice))}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...(numeric ? { type: "number" } : { type: "text" })}
          required
          min={0}
          max={most ?? undefined}
          value={value}
          onInput={(event) => {
            entered.value = event.currentTarget.value;
          }}
          onChange={({ currentTarget: field }) => field.reportValidity() && save(read(field.value))}
        />
      )}
    </Field>
  );
}

const inWords = (choice: string) =>
  choice.charAt(0).toUpperCase() + choice.slice(1).replaceAll("_", " ");
