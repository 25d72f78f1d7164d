import { signal } from "@preact/signals";

const read = () => new URLSearchParams(location.hash.slice(1));

/** The address's fragment, which never reaches a server or its logs. */
export const route = signal(read());

// A page serves one seat at one table, so no secret of one seat can linger into another's.
addEventListener("hashchange", () => location.reload());

export function go(fields: Record<string, string>): void {
  location.hash = new URLSearchParams(fields).toString();
}

/** Takes a field out of the address bar, and out of this step in the browser's history. */
export function takeFromAddress(name: string): string | null {
  const value = read().get(name);
  setInAddress(name, null);
  return value;
}

export function setInAddress(name: string, value: string | null): void {
  const fields = read();
  if (fields.get(name) === value) return;
  if (value === null) fields.delete(name);
  else fields.set(name, value);
  const rest = fields.toString();
  const address = `${location.pathname}${location.search}${rest && `#${rest}`}`;
  history.replaceState(history.state, "", address);
  route.value = fields;
}

export function socketUrl(path = "ws"): string {
  return new URL(path, document.baseURI).href.replace(/^http/, "ws");
}

/** Such an address changes whenever the host's server starts. */
export const throughTunnel = () => location.hostname.endsWith(".trycloudflare.com");
