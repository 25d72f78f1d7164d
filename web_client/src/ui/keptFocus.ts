import { useLayoutEffect, useRef } from "preact/hooks";

/** A move takes its own button away. The keyboard then carries on from the top of the panel. */
export function useKeptFocus<Panel extends HTMLElement>() {
  const panel = useRef<Panel>(null);
  useLayoutEffect(() => {
    const element = panel.current;
    if (!element) return;
    let last: Element | null = null;
    const note = ({ target }: FocusEvent) => {
      last = element.contains(target as Element) ? (target as Element) : null;
    };
    const watcher = new MutationObserver(() => {
      const lost = last && !last.isConnected && document.activeElement === document.body;
      if (lost) element.focus({ preventScroll: true });
    });
    document.addEventListener("focusin", note);
    watcher.observe(element, { childList: true, subtree: true });
    return () => {
      document.removeEventListener("focusin", note);
      watcher.disconnect();
    };
  }, []);
  return panel;
}
