/** The tunnel that puts this server online: how it stands, and the host's buttons. */
import { Globe, Hourglass, TriangleAlert } from "lucide-preact";
import { request } from "../lobby/request";
import type { Sharing } from "../protocol/frames.gen";
import { recall } from "../session/preferences";
import { links } from "../session/store";
import { Button, Notice, toast } from "../ui";

export const HEADLINES: Record<Sharing["state"], string> = {
  off: "Not shared online.",
  missing: "Not shared online yet.",
  starting: "Going online. This takes a few seconds.",
  up: "Shared online.",
  reconnecting: "The tunnel is down, and is trying to reconnect.",
  failed: "The tunnel is down, and will be started again.",
};

const hostKey = () => recall<string | null>("host-key", null);

async function share(on: boolean) {
  const reply = await request({ type: "share", host_key: hostKey(), on }, "sharing");
  if (reply.type === "error") toast(reply.message, "danger");
}

/** Says who can reach a link, unless the host has given the server a public address. */
export function Reach({ loopback }: { loopback: boolean }) {
  const { sharing, public_url, lan_url } = links.value ?? {};
  if (sharing) return <Tunnel {...sharing} />;
  const canShare = links.value && hostKey();
  if (!loopback && !(canShare && lan_url && !public_url)) return null;
  return (
    <Notice tone="accent" icon={TriangleAlert}>
      <div class="stack">
        <p>
          <strong>This link works only on {loopback ? "this computer" : "your network"}.</strong>{" "}
          {canShare ? (
            "A free Cloudflare tunnel gives it an address that friends anywhere can reach."
          ) : (
            <>
              For friends elsewhere, start the server with <code>--share</code>, or open this table
              from the host’s page.
            </>
          )}
        </p>
        {canShare && (
          <div class="row">
            <Button variant="primary" icon={Globe} onClick={() => share(true)}>
              Share online
            </Button>
          </div>
        )}
      </div>
    </Notice>
  );
}

function Tunnel({ state, moved, problem, install }: Sharing) {
  const icon = problem ? TriangleAlert : state === "up" ? Globe : Hourglass;
  return (
    <Notice tone={problem ? "danger" : state === "up" ? "good" : "info"} icon={icon}>
      <div class="stack sharing">
        <p role="status">
          <strong>{HEADLINES[state]}</strong> {problem}
          {state === "up" &&
            (moved
              ? "The address has changed, so send this link again."
              : "The address lasts until the server stops. Next time, send the new link, and players choose their seats from it.")}
        </p>
        {install && (
          <p>
            Install it with <code>{install}</code>
          </p>
        )}
        {hostKey() && (
          <div class="row">
            {(state === "failed" || state === "missing") && (
              <Button size="small" variant="primary" onClick={() => share(true)}>
                Try again
              </Button>
            )}
            <Button size="small" onClick={() => share(false)}>
              Stop sharing
            </Button>
          </div>
        )}
      </div>
    </Notice>
  );
}
