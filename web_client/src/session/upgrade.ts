import { keep, recall } from "./preferences";

/** Reloads a page that is not the build that the server ships, but never twice for one build. */
export function reloadIfOutdated(build: string): void {
  const script = document.querySelector<HTMLScriptElement>("script[type=module]");
  if (!build || script?.src.endsWith(build)) return;
  if (recall("reloaded-for", "", "sessionStorage") === build) return;
  keep("reloaded-for", build, "sessionStorage");
  location.reload();
}
