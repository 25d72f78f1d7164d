import "./gm.css";
import { useSignal } from "@preact/signals";
import { Copy } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Document as Picture } from "../protocol/queries.gen";
import { access, ask, isGm, links } from "../session/store";
import { Button, Field, toast } from "../ui";
import { Reach } from "./Sharing";

const LOOPBACK = /^(localhost|.*\.localhost|127\..*|\[::1\]|0\.0\.0\.0)$/;

/** The address that others are likeliest to reach. A page behind a proxy knows its own best. */
function sharedAddress(): URL {
  const here = new URL("./", document.baseURI);
  const { public_url, lan_url } = links.value ?? {};
  return new URL(public_url ?? (LOOPBACK.test(here.hostname) ? lan_url : null) ?? here);
}

interface Props {
  label: string;
  linkKey: string;
  /** It opens the stream overlay, which runs on this computer and so needs no code to scan. */
  overlay?: boolean;
  /** Says whom it is for. */
  children: ComponentChildren;
}

export function ShareLink({ label, linkKey, overlay, children }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const address = sharedAddress();
  address.hash = new URLSearchParams({ table: access.value?.table ?? "", key: linkKey }).toString();
  if (overlay) address.hash += "&overlay";

  async function copy() {
    field.current?.select();
    // `navigator.clipboard` is missing on plain http.
    const copied = await navigator.clipboard?.writeText(address.href).then(
      () => true,
      () => false,
    );
    if (copied || document.execCommand("copy")) toast("Link copied.", "good");
    else toast("The link is selected. Copy it with your keyboard or menu.");
  }

  return (
    <div class="stack">
      {!overlay && <Reach loopback={LOOPBACK.test(address.hostname)} />}
      <div class="share">
        <div class="stack grow">
          <p>{children}</p>
          <Field label={label}>
            <input
              ref={field}
              readOnly
              value={address.href}
              onFocus={(event) => event.currentTarget.select()}
            />
          </Field>
          <Button variant="primary" icon={Copy} onClick={copy}>
            Copy link
          </Button>
        </div>
        {isGm.value && !overlay && <QrCode link={address.href} />}
      </div>
    </div>
  );
}

function QrCode({ link }: { link: string }) {
  const drawn = useSignal<{ link: string; svg: string } | null>(null);
  useEffect(() => {
    ask<Picture>({ type: "qr_code", text: link }).then((picture) => {
      if (picture) drawn.value = { link, svg: picture.text };
    });
  }, [link]);
  return (
    <div class="share-code">
      {drawn.value?.link === link && (
        <img
          alt="The link as a QR code"
          src={`data:image/svg+xml,${encodeURIComponent(drawn.value.svg)}`}
        />
      )}
    </div>
  );
}
