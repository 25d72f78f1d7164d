import { useSignal } from "@preact/signals";
import { send } from "../../session/store";
import { Button, bind, Dialog, Field, openDialog, submits } from "../../ui";
import { nameOf } from "./table";
import { capital } from "./words";

export const openImprovise = (character: string) =>
  openDialog((close) => <Improvise character={character} close={close} />);

function Improvise({ character, close }: { character: string; close: () => void }) {
  const text = useSignal("");
  const action = useSignal("standard");
  async function improvise() {
    const answer = await send({
      type: "improvise",
      character,
      text: text.value,
      action: action.value,
    });
    if (answer.type === "done") close();
  }
  return (
    <Dialog title={`${nameOf(character)} improvises`} size="small" onClose={close}>
      <form class="stack" onSubmit={submits(improvise)}>
        <Field label="What they do" help="The GM settles what comes of it.">
          <input required maxLength={200} autofocus {...bind(text)} />
        </Field>
        <Field label="Action spent">
          <select {...bind(action)}>
            {["standard", "move", "full", "free"].map((each) => (
              <option key={each} value={each}>
                {capital(each)}
              </option>
            ))}
          </select>
        </Field>
        <Button type="submit" variant="primary">
          Improvise
        </Button>
      </form>
    </Dialog>
  );
}
