import { signal } from "@preact/signals";

const read = () => new URLSearchParams(location.hash.slice(1));

/** The address's fragment, which never reaches a server or its logs. */
export const route = signal(read());

addEventListener("hashchange", () => {
  route.value = read();
});

export function go(fields: Record<string, string>): void {
  location.hash = new URLSearchParams(fields).toString();
}

/** Takes fields out of the address bar and of this step in the browser's history. */
export function dropFromAddress(...names: string[]): void {
  const rest = read();
  for (const name of names) rest.delete(name);
  history.replaceState(null, "", `${location.pathname}${location.search}#${rest}`);
}

export function socketUrl(path = "ws"): string {
  return new URL(path, document.baseURI).href.replace(/^http/, "ws");
}
