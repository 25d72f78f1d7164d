import "./styles/base.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { Entrance } from "./lobby/Entrance";
import { Home } from "./lobby/lazy";
import { Connection } from "./session/connection";
import { recall, theme } from "./session/preferences";
import { route, takeFromAddress } from "./session/route";
import { holdKey, keyFor } from "./session/seats";
import { OverlayEntrance } from "./spectator/OverlayEntrance";
import { Announcements, Toasts } from "./ui";

const onAir = route.value.has("table") && route.value.has("overlay");
document.documentElement.classList.toggle("see-through", onAir);

function home() {
  const hostKey = takeFromAddress("host") ?? recall<string | null>("host-key", null);
  return <Home hostKey={hostKey} />;
}

function entrance(table: string) {
  const key = takeFromAddress("key") ?? keyFor(table, route.value.get("as"));
  if (key) holdKey(table, key);
  const connection = key ? new Connection(table, key, takeFromAddress("name")) : null;
  if (onAir) return <OverlayEntrance connection={connection} />;
  return <Entrance table={table} connection={connection} />;
}

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

/** These are the newest features that the pages cannot do without. */
const upToDate = CSS.supports("color", "light-dark(red, red)") && "showPopover" in document.body;

function page() {
  const table = route.value.get("table");
  if (upToDate) return table ? entrance(table) : home();
  return (
    <p role="alert" class="panel">
      This browser is too old for Untold Table. Update it, or open the same link in Chrome or Edge
      123, Firefox 125, Safari 17.5, OBS 31 or anything newer.
    </p>
  );
}

render(
  <>
    {page()}
    {!onAir && <Toasts />}
    <Announcements />
  </>,
  document.getElementById("app") ?? document.body,
);
