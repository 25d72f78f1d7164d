import "./styles/base.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { Entrance } from "./lobby/Entrance";
import { Connection } from "./session/connection";
import { recall, theme } from "./session/preferences";
import { route, takeFromAddress } from "./session/route";
import { holdKey, keyFor } from "./session/seats";
import { Announcements, lazy, Toasts } from "./ui";

const Home = lazy(async () => (await import("./lobby/Home")).Home);

function home() {
  const hostKey = takeFromAddress("host") ?? recall<string | null>("host-key", null);
  return <Home hostKey={hostKey} />;
}

function entrance(table: string) {
  const key = takeFromAddress("key") ?? keyFor(table);
  if (key) holdKey(table, key);
  const connection = key ? new Connection(table, key, takeFromAddress("name")) : null;
  return <Entrance table={table} connection={connection} />;
}

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

const table = route.value.get("table");
render(
  <>
    {table ? entrance(table) : home()}
    <Toasts />
    <Announcements />
  </>,
  document.getElementById("app") ?? document.body,
);
