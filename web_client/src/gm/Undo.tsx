import { Eye, Redo2, Undo2 } from "lucide-preact";
import type { StepView } from "../protocol/views.gen";
import { canAct, send, view } from "../session/store";
import { narrow } from "../table/panes";
import { Button, Confirm, IconButton, Isolated, Notice, openDialog, toast } from "../ui";
import { shieldLastTap } from "../ui/shield";

/** Takes the last step back. It asks first if that cannot be whole, or if `unnamed` on screen. */
export function undo({ unnamed = false } = {}) {
  const step = view.value.undo;
  if (!step) return toast("There is nothing to undo.");
  const run = () => rewind("undo", step);
  if (!step.revealed && !unnamed) return run();
  openDialog((close) => (
    <Confirm title="Take this back?" action="Undo" onConfirm={run} onClose={close}>
      <Consequences step={step} />
    </Confirm>
  ));
}

export function redo() {
  const step = view.value.redo;
  return step ? rewind("redo", step) : toast("There is nothing to redo.");
}

function rewind(type: "undo" | "redo", { guard }: StepView) {
  shieldLastTap();
  return send({ type, guard });
}

function Consequences({ step }: { step: StepView }) {
  return (
    <div class="stack">
      <p>
        <Isolated text={step.label} />
      </p>
      {step.revealed && (
        <Notice tone="secret" icon={Eye}>
          Players have already seen a secret in this step. An undo hides it again, but they will
          remember.
        </Notice>
      )}
    </div>
  );
}

export function UndoButtons() {
  const { undo: back, redo: forth } = view.value;
  const label = back ? `Undo: ${back.label}` : "Undo";
  const look = { icon: Undo2, disabled: !back || !canAct.value };
  return (
    <>
      {narrow.value ? (
        <IconButton {...look} label={label} onClick={() => undo({ unnamed: true })} />
      ) : (
        <Button
          {...look}
          variant="quiet"
          class="undo"
          aria-label={label}
          title={label}
          onClick={() => undo()}
        >
          Undo{back && ": "}
          {back && (
            <span class="undo-step">
              <Isolated text={back.label} />
            </span>
          )}
        </Button>
      )}
      <IconButton
        icon={Redo2}
        label={forth ? `Redo: ${forth.label}` : "Redo"}
        disabled={!forth || !canAct.value}
        onClick={redo}
      />
    </>
  );
}
