import { useSignal } from "@preact/signals";
import { DatabaseZap, Hand, TriangleAlert, WifiOff, X } from "lucide-preact";
import { undo } from "../gm/Undo";
import { notices, storeAvailable } from "../session/live";
import { isGm, lens, online, view } from "../session/store";
import { Button, IconButton } from "../ui";

export function Banners() {
  return (
    <section class="banners" aria-label="Notices">
      {!online.value && (
        <p class="banner" data-tone="danger" role="alert">
          <WifiOff aria-hidden />
          <span>
            <strong>You are offline.</strong> Reconnecting to your seat…
          </span>
        </p>
      )}
      {online.value && !storeAvailable.value && (
        <p class="banner" data-tone="danger" role="alert">
          <DatabaseZap aria-hidden />
          <span>
            <strong>The server cannot save right now.</strong> Play goes on once it can.
          </span>
        </p>
      )}
      {Object.entries(notices.value).map(([code, message]) => (
        <ServerNotice key={code} code={code} message={message} />
      ))}
      {isGm.value && !lens.value && <UndoAsked />}
      {lens.value && <div class="lens-bar">{lens.value.bar}</div>}
    </section>
  );
}

function ServerNotice({ code, message }: { code: string; message: string }) {
  function dismiss() {
    const { [code]: _, ...rest } = notices.value;
    notices.value = rest;
  }
  return (
    <p class="banner" data-tone="accent">
      <TriangleAlert aria-hidden />
      <span>{message}</span>
      <IconButton icon={X} size="small" label="Dismiss" onClick={dismiss} />
    </p>
  );
}

function UndoAsked() {
  const dismissed = useSignal<readonly string[] | undefined>(undefined);
  const { undo_asked_by: asking, undo: step, seats } = view.value;
  if (!asking?.length || !step || dismissed.value === asking) return null;
  const names = new Intl.ListFormat("en").format(asking.map((id) => seats[id]?.name ?? "A player"));
  return (
    <p class="banner" data-tone="accent">
      <Hand aria-hidden />
      <span>
        <strong>{names}</strong> would like to take back: {step.label}
      </span>
      <Button size="small" variant="primary" onClick={() => undo()}>
        Take it back
      </Button>
      <Button
        size="small"
        onClick={() => {
          dismissed.value = asking;
        }}
      >
        Let it stand
      </Button>
    </p>
  );
}
