/** Small dialogs that ask one thing, and stay open if the answer is refused. */
import { useSignal } from "@preact/signals";
import { Check } from "lucide-preact";
import { Button, bind, Dialog, Field, openDialog, submits } from "../ui";

interface Question {
  title: string;
  help?: string;
  value: string;
  save: (value: string) => Promise<{ type: string }>;
}

interface NameQuestion extends Question {
  label?: string;
  optional?: boolean;
}

interface ChoiceQuestion extends Question {
  choices: Readonly<Record<string, string>>;
}

export function askForName(question: NameQuestion): void {
  openDialog((close) => <NameDialog {...question} onClose={close} />);
}

export function askForChoice(question: ChoiceQuestion): void {
  openDialog((close) => <ChoiceDialog {...question} onClose={close} />);
}

function NameDialog(props: NameQuestion & { onClose: () => void }) {
  const { title, label = "Name", help, optional, save, onClose } = props;
  const name = useSignal(props.value);
  async function submit() {
    if ((await save(name.value.trim())).type === "done") onClose();
  }
  return (
    <Dialog title={title} size="small" onClose={onClose}>
      <form class="stack" onSubmit={submits(submit)}>
        <Field label={label} help={help}>
          <input
            name="name"
            autofocus
            required={!optional}
            maxLength={80}
            autocomplete="off"
            onFocus={(event) => event.currentTarget.select()}
            {...bind(name)}
          />
        </Field>
        <Button type="submit" variant="primary">
          Save
        </Button>
      </form>
    </Dialog>
  );
}

function ChoiceDialog(props: ChoiceQuestion & { onClose: () => void }) {
  const { title, help, choices, value, save, onClose } = props;
  async function choose(chosen: string) {
    if (chosen === value || (await save(chosen)).type === "done") onClose();
  }
  return (
    <Dialog title={title} size="small" onClose={onClose}>
      <div class="stack">
        {help && <p class="muted small">{help}</p>}
        {Object.entries(choices).map(([id, label]) => (
          <Button
            key={id}
            icon={id === value ? Check : undefined}
            aria-pressed={id === value}
            onClick={() => choose(id)}
          >
            {label}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
