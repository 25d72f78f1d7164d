/** Back closes the topmost dialog: each open one has an entry in the browser's history. */
import { effect } from "@preact/signals";
import { openModals, topLayer } from "./layers";

const depthNow = (): number => history.state?.dialogs ?? 0;

let depth = depthNow();
let address = location.href;

// A closed dialog's entry stays for the next. Removing it takes a while, and would race a link.
effect(() => {
  while (depth < openModals.value.length) {
    depth += 1;
    history.pushState({ dialogs: depth }, "");
    address = location.href;
  }
});

addEventListener("popstate", () => {
  const wentBack = depthNow() < depth && location.href === address;
  depth = depthNow();
  if (!wentBack) return;
  if (openModals.peek().length <= depth) return history.back();
  const dialog = document.getElementById(topLayer.peek() ?? "")?.closest("dialog");
  dialog?.dispatchEvent(new Event("cancel"));
});
