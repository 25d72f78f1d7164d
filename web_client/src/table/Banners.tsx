import { DatabaseZap, TriangleAlert, WifiOff, X } from "lucide-preact";
import { RemoteBanners } from "../gm/lazy";
import { Requests } from "../gm/Requests";
import { knocks, links, live, notices, storeAvailable } from "../session/live";
import { throughTunnel } from "../session/route";
import { isGm, lens, online } from "../session/store";
import { IconButton } from "../ui";

export function Banners() {
  return (
    <section class="banners" aria-label="Notices">
      {!online.value && (
        <p class="banner" data-tone="danger" role="alert">
          <WifiOff aria-hidden />
          <span>
            <strong>You are offline.</strong> {reconnecting()}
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
      {!lens.value?.eyes &&
        Object.entries(notices.value).map(([code, message]) => (
          <ServerNotice key={code} code={code} message={message} />
        ))}
      {isGm.value && !lens.value && <Requests />}
      {isGm.value && !lens.value && (knocks.value.length > 0 || links.value?.sharing) && (
        <RemoteBanners />
      )}
      {lens.value && <div class="lens-bar">{lens.value.bar}</div>}
    </section>
  );
}

function reconnecting(): string {
  const doing = live.value?.seat ? "Reconnecting to your seat…" : "Reconnecting…";
  if (!throughTunnel()) return doing;
  return `${doing} If this lasts, the address has changed: ask for the new link.`;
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
