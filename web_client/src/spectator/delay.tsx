import { Hourglass, Radio, WifiOff } from "lucide-preact";
import { delayS, online, send, view } from "../session/store";
import { Badge, Field } from "../ui";

const USUAL_DELAYS_S = [0, 15, 30, 60, 120, 300, 600, 900, 1800];

function spoken(seconds: number): string {
  const parts = [`${Math.floor(seconds / 60)} min`, `${seconds % 60} s`];
  return parts.filter((part) => !part.startsWith("0")).join(" ");
}

export function OnAir() {
  if (!online.value) return <Badge icon={WifiOff}>Reconnecting</Badge>;
  return delayS.value ? (
    <Badge tone="accent" icon={Hourglass}>
      {spoken(delayS.value)} behind
    </Badge>
  ) : (
    <Badge tone="danger" icon={Radio}>
      Live
    </Badge>
  );
}

/** For the GM, beside the spectators' links. */
export function DelayPicker() {
  const setting = view.value.settings.find(({ id }) => id === "spectator_delay_s");
  const now = Number(setting?.value ?? 0);
  const choices = [...new Set([...USUAL_DELAYS_S, now])].sort((a, b) => a - b);
  const set = (seconds: number) =>
    send({ type: "change_settings", settings: { spectator_delay_s: seconds } });
  return (
    <Field label="Delay" help="Spectators and the overlay see everything this much later.">
      <select value={now} onChange={(event) => set(Number(event.currentTarget.value))}>
        {choices.map((seconds) => (
          <option key={seconds} value={seconds}>
            {spoken(seconds) || "None"}
          </option>
        ))}
      </select>
    </Field>
  );
}
