import { signal } from "@preact/signals";
import { CircleAlert, Info, X } from "lucide-preact";
import { IconButton } from "./Button";
import { Isolated } from "./Isolated";
import { topLayer } from "./layers";

const SHOWN_MS = { info: 4000, good: 4000, danger: 9000 };
const MOST_AT_ONCE = 3;

interface Toast {
  text: string;
  tone: keyof typeof SHOWN_MS;
}

const toasts = signal<readonly Toast[]>([]);

export function toast(text: string, tone: Toast["tone"] = "info"): void {
  const fresh = { text, tone };
  const others = toasts.peek().filter((each) => each.text !== text);
  toasts.value = [...others, fresh].slice(-MOST_AT_ONCE);
  setTimeout(() => dismiss(fresh), SHOWN_MS[tone]);
}

/** Once something has gone through, an earlier no is old news. */
export function dismissRefusals(): void {
  toasts
    .peek()
    .filter(({ tone }) => tone === "danger")
    .forEach(dismiss);
}

function dismiss(old: Toast) {
  toasts.value = toasts.value.filter((each) => each !== old);
}

export function Toasts({ layer }: { layer?: string }) {
  const shown = topLayer.value === layer ? toasts.value : [];
  return (
    <div class="toasts" aria-live="assertive">
      {shown.map((each) => (
        <div key={each.text} class="toast" data-tone={each.tone}>
          {each.tone === "danger" ? <CircleAlert aria-hidden /> : <Info aria-hidden />}
          <p class="grow">
            <Isolated text={each.text} />
          </p>
          <IconButton icon={X} label="Dismiss" size="small" onClick={() => dismiss(each)} />
        </div>
      ))}
    </div>
  );
}
