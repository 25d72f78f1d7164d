/** Mouse, pen and touch. A press becomes a gesture, a tap, a ping, or the camera's to pan with. */

import { aimArea, aiming, selected } from "../session/pointing";
import { grabbedHandle } from "./aligning";
import { chart, cursor, draftGrid, preview, type Token, tokenOf, tokensAt, tool } from "./board";
import type { Camera } from "./camera";
import { type Spot, squareAt } from "./geometry";
import { finish, type Gesture, gestureFrom, ping, tap } from "./gestures";
import { doors, hover, type Wall } from "./walls/editor";

const TAP_SLACK_PX = 7;
const HOLD_MS = 600;

interface Press {
  down: PointerEvent;
  spot: Spot;
  token: Token | undefined;
  door: Wall | undefined;
  gesture: Gesture | null;
  moved: boolean;
  holding?: ReturnType<typeof setTimeout>;
  creeping?: number;
}

/** A ghost that can be dragged stands for its token, on the ghost's square. */
function tokenUnder(element: HTMLElement): Token | undefined {
  const { token: id, ghost, at } = element.closest<HTMLElement>(".map-token")?.dataset ?? {};
  const token = tokenOf(id ?? ghost);
  return token && ghost && at ? { ...token, at: JSON.parse(at) } : token;
}

export class Pointer {
  private press: Press | null = null;
  private readonly listening = new AbortController();

  constructor(
    private readonly box: HTMLElement,
    private readonly camera: Camera,
  ) {
    const options = { signal: this.listening.signal };
    box.addEventListener("pointerdown", (event) => this.down(event), options);
    box.addEventListener("pointermove", (event) => this.move(event), options);
    box.addEventListener("pointerup", (event) => this.up(event), options);
    box.addEventListener("pointercancel", () => this.cancel(), options);
    box.addEventListener("pointerleave", () => (hover.value = null), options);
    box.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    // Left alone, a quick drag counts as a fling, and the browser spends the next tap on ending it.
    const steady = { ...options, passive: false };
    box.addEventListener("touchmove", (event) => event.preventDefault(), steady);
    box.addEventListener("keydown", ({ key }) => key === "Escape" && this.cancel(), options);
  }

  /** Whether a tool has the press, so that the camera must leave it alone. */
  get taken(): boolean {
    return !!this.press?.gesture;
  }

  close(): void {
    this.cancel();
    this.listening.abort();
  }

  private down(event: PointerEvent): void {
    // A second finger is a pinch, and the other buttons pan.
    this.cancel();
    if (!event.isPrimary || event.button !== 0) return;
    const under = event.target as HTMLElement;
    const spot = this.camera.spotUnder(event);
    // A door's mark overlaps the token beside it. There a tap is the door's, and a drag the token's.
    const door = doors.value.find(({ id }) => id === under.dataset.door);
    const token = door
      ? tokensAt(squareAt(chart.value, spot)).findLast(({ mine }) => mine)
      : tokenUnder(under);
    const gesture = grabbedHandle(under.dataset.handle) ?? gestureFrom(spot, token);
    const press: Press = { down: event, spot, token, door, gesture, moved: false };
    this.press = press;
    this.box.setPointerCapture(event.pointerId);
    cursor.value = squareAt(chart.value, spot);
    preview.value = gesture?.moveTo(spot, event.altKey) ?? {};
    if (tool.value === "move" && !token && !door && !aiming.value && !draftGrid.value) {
      press.holding = setTimeout(() => {
        press.moved = true;
        ping(spot);
      }, HOLD_MS);
    }
  }

  private move(event: PointerEvent): void {
    const { press } = this;
    if (tool.value === "walls") {
      hover.value = event.pointerType === "mouse" ? this.camera.spotUnder(event) : null;
    }
    if (aiming.value && event.pointerType === "mouse") {
      aimArea({ to: squareAt(chart.value, this.camera.spotUnder(event)) });
    }
    if (press?.down.pointerId !== event.pointerId) return;
    const px = Math.hypot(event.clientX - press.down.clientX, event.clientY - press.down.clientY);
    if (px > TAP_SLACK_PX) {
      press.moved = true;
      clearTimeout(press.holding);
    }
    if (press.moved || !preview.value.carried) this.follow(press, event);
  }

  /** A token held at the edge draws the map along, since a move can be longer than a phone. */
  private follow(press: Press, event: PointerEvent): void {
    cancelAnimationFrame(press.creeping ?? 0);
    if (this.press !== press || !press.gesture) return;
    preview.value = press.gesture.moveTo(this.camera.spotUnder(event), event.altKey);
    if (preview.value.carried && this.camera.creep(event)) {
      press.creeping = requestAnimationFrame(() => this.follow(press, event));
    }
  }

  private up(event: PointerEvent): void {
    const { press } = this;
    if (press?.down.pointerId !== event.pointerId) return;
    const { gesture, moved, token, door, spot } = press;
    const carried = preview.value.carried;
    if (gesture && (moved || !carried)) {
      this.press = null;
      if (carried) selected.value = carried.token.id;
      finish(gesture);
    } else {
      this.cancel();
      if (!moved) tap(spot, token, door);
    }
  }

  private cancel(): void {
    clearTimeout(this.press?.holding);
    if (this.press?.gesture) preview.value = {};
    this.press = null;
  }
}
