/** Passing marks above the tokens, which keep their size as the map zooms. */
import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Pinged } from "../protocol/frames.gen";
import { lens, onFrame, view } from "../session/store";
import { announce } from "../ui";
import { cursor, preview } from "./board";
import { middle, type Spot, squareName } from "./geometry";
import { openMap } from "./shown";

const PING_MS = 3000;

export const pinned = ([column, row]: Spot) => ({ "--column": column, "--row": row });

export function Label() {
  const label = preview.value.measured?.value.label ?? preview.value.label;
  if (!label) return null;
  return (
    <span class="map-label" data-refused={label.refused} style={pinned(label.at)}>
      {label.text}
    </span>
  );
}

export function Cursor() {
  return (
    <span class="map-cursor" style={pinned(cursor.value)} aria-hidden>
      <span>{squareName(cursor.value)}</span>
    </span>
  );
}

export function Pings() {
  const pings = useSignal<readonly Pinged[]>([]);
  const nameOf = ({ seat }: Pinged) => view.value.seats[seat]?.name ?? "Someone";

  useLayoutEffect(
    () =>
      onFrame("pinged", (ping) => {
        if (ping.map !== openMap.value || lens.value) return;
        pings.value = [...pings.value.filter(({ seat }) => seat !== ping.seat), ping];
        announce(`${nameOf(ping)} points at ${squareName(ping.at)}.`);
        setTimeout(() => {
          pings.value = pings.value.filter((other) => other !== ping);
        }, PING_MS);
      }),
    [],
  );

  return pings.value.map((ping) => (
    <span key={`${ping.seat} ${ping.at}`} class="map-ping" style={pinned(middle(ping))}>
      <span>{nameOf(ping)}</span>
    </span>
  ));
}
