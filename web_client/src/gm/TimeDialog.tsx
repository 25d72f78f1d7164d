import "./gm.css";
import { useSignal } from "@preact/signals";
import { send, view } from "../session/store";
import { clockFace, hoursUntilNextDay } from "../table/clock";
import { Button, bind, Dialog, Field, submits } from "../ui";

export function TimeDialog({ onClose }: { onClose: () => void }) {
  const typed = useSignal("");
  const { clock_s } = view.value;
  const spans = {
    "10 minutes": 1 / 6,
    "1 hour": 1,
    "8 hours": 8,
    "To the next day": hoursUntilNextDay(clock_s),
  };

  async function advance(hours: number) {
    if ((await send({ type: "advance_time", hours })).type === "done") onClose();
  }

  return (
    <Dialog title="Advance time" size="small" onClose={onClose}>
      <div class="stack">
        <p class="muted">It is {clockFace(clock_s)}.</p>
        <div class="time-spans">
          {Object.entries(spans).map(([label, hours]) => (
            <Button key={label} onClick={() => advance(hours)}>
              {label}
            </Button>
          ))}
        </div>
        <form class="time-spans" onSubmit={submits(() => advance(Number(typed.value)))}>
          <Field label="Hours">
            <input
              name="hours"
              type="number"
              required
              min={0.01}
              max={24 * 366}
              step="any"
              {...bind(typed)}
            />
          </Field>
          <Button type="submit">Advance</Button>
        </form>
      </div>
    </Dialog>
  );
}
