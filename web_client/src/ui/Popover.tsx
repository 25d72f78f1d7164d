import {
  autoUpdate,
  computePosition,
  flip,
  offset,
  type Placement,
  shift,
  size,
} from "@floating-ui/dom";
import type { AriaRole, ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const GAP_PX = 8;
const FOCUSABLE = "input, select, textarea, button:not(:disabled)";

interface Props {
  anchor: RefObject<HTMLElement | null>;
  onClose: () => void;
  label?: string;
  id?: string;
  /** A tooltip leaves the focus where it is. The others take it, and give it back. */
  role?: Extract<AriaRole, "dialog" | "menu" | "tooltip">;
  placement?: Placement;
  /** A selector for the parts of the page that can be clicked without closing it. */
  spare?: string;
  children: ComponentChildren;
}

/** A small panel beside its anchor, above everything else. It is open while it is rendered. */
export function Popover(props: Props) {
  const { anchor, role = "dialog", placement = "bottom-start" } = props;
  const ref = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const [panel, opener] = [ref.current, anchor.current];
    if (!panel || !opener) return;
    panel.showPopover();
    const stopFollowing = autoUpdate(opener, panel, () => place(opener, panel, placement));
    if (role !== "tooltip")
      panel.querySelector<HTMLElement>(FOCUSABLE)?.focus({ preventScroll: true });

    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const closeIfOutside = ({ target }: Event) => {
      if (!(target instanceof Element) || panel.contains(target) || opener.contains(target)) return;
      const { spare, onClose } = latest.current;
      if (!spare || !target.closest(spare)) onClose();
    };
    const closeOnEscape = (event: KeyboardEvent) => {
      if (event.key !== "Escape") return;
      event.preventDefault(); // or a dialog around it would close too
      latest.current.onClose();
    };
    document.addEventListener("pointerdown", closeIfOutside, options);
    document.addEventListener("keydown", closeOnEscape, options);

    return () => {
      listening.abort();
      stopFollowing();
      if (panel.contains(document.activeElement)) opener.focus({ preventScroll: true });
    };
  }, [anchor, role, placement]);

  const naming = { role, "aria-label": props.label };
  return (
    <div ref={ref} id={props.id} popover="manual" class={`popover popover-${role}`} {...naming}>
      {props.children}
    </div>
  );
}

async function place(opener: HTMLElement, panel: HTMLElement, placement: Placement) {
  const edge = { padding: GAP_PX };
  const fit = size({
    ...edge,
    apply({ availableHeight }) {
      panel.style.setProperty("--room", `${availableHeight}px`);
    },
  });
  const middleware = [offset(GAP_PX / 2), flip(edge), shift({ ...edge, crossAxis: true }), fit];
  const { x, y } = await computePosition(opener, panel, {
    placement,
    strategy: "fixed",
    middleware,
  });
  // As variables, so that a style sheet can put the panel elsewhere.
  panel.style.setProperty("--corner", `${y}px auto auto ${x}px`);
}
