import { isGm } from "../session/store";
import { Dialog, openDialog } from "../ui";

const FOR_ALL = [
  ["Drag, or two fingers", "Pan"],
  ["Wheel, or pinch", "Zoom"],
  ["Press and hold", "Ping"],
  ["Arrows", "Move the cursor; with Shift, five squares"],
  ["Enter", "Pick up or put down, begin or end, choose a target"],
  ["Escape", "Cancel"],
  [", and .", "Go from token to token"],
  ["+, - and 0", "Zoom in, out, and to the whole map"],
  ["M and R", "Move tool and ruler"],
  ["X", "Ping at the cursor"],
  ["O", "Open or close the door beside the cursor"],
  ["L", "Positions and distances"],
];
const FOR_THE_GM = [
  ["F, D and W", "Fog, sketch and walls"],
  ["Alt and draw", "A wall that does not snap to the grid"],
  ["Alt and drag", "Move a creature on its Turn at no cost"],
];

export function openHelp(): void {
  openDialog((close) => (
    <Dialog title="Keys and gestures" size="small" onClose={close}>
      <p class="muted small">The keys work while the map has the focus.</p>
      <dl class="map-help">
        {[...FOR_ALL, ...(isGm.value ? FOR_THE_GM : [])].map(([keys, does]) => (
          <div key={keys}>
            <dt>{keys}</dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  ));
}
