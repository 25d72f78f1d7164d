/** After a tap that changes play, something else may be under the finger. A second tap is spent. */

const SHIELD_MS = 700;

let pressed: { x: number; y: number } | null = null;
addEventListener(
  "pointerdown",
  ({ clientX: x, clientY: y }) => {
    pressed = { x, y };
  },
  true,
);
addEventListener(
  "keydown",
  () => {
    pressed = null;
  },
  true,
);

/** Covers the spot last pressed for a moment. The rest of the page, and the keyboard, still work. */
export function shieldLastTap(): void {
  if (!pressed) return;
  // Under an open dialog the page's own shield is inert, and the dialog may close at any time.
  for (const parent of [document.body, ...document.querySelectorAll("dialog[open]")]) {
    const shield = parent.appendChild(document.createElement("div"));
    shield.className = "tap-shield";
    shield.popover = "manual";
    shield.style.inset = `${pressed.y}px auto auto ${pressed.x}px`;
    shield.onmousedown = (event) => event.preventDefault(); // the focus stays where it is
    shield.showPopover();
    setTimeout(() => shield.remove(), SHIELD_MS);
  }
  pressed = null;
}
