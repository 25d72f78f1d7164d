import { tinykeys } from "tinykeys";
import { openAdd, openInvite, openSettings, openTime } from "../gm/lazy";
import { redo, undo } from "../gm/Undo";
import { openHistory } from "../history/lazy";
import { openHomebrew } from "../homebrew/lazy";
import { mapShown } from "../map/shown";
import { preference } from "../session/preferences";
import { canAct, isGm, lens, role } from "../session/store";
import { Checkbox, Dialog, openDialog } from "../ui";
import { topLayer } from "../ui/layers";
import { openPeople } from "./lazy";
import { focusIn, foldCast } from "./panes";

interface Shortcut {
  /** As tinykeys reads it, where that differs from the keys shown. */
  binding?: string;
  keys: string[];
  does: string;
  /** Without this, it presses the button in the dock that has the key. */
  run?: () => unknown;
  when: () => boolean;
}

const enabled = preference("shortcuts", true);
const always = () => true;
const seated = () => role.value !== "spectator" && !lens.value;
const running = () => isGm.value && canAct.value;
const MOD = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";

const toActions = () => focusIn("play", ".dock .button-primary", ".dock button", ".dock");
const toChat = () => focusIn("feed", "#chat-box");
const toTools = () => focusIn("tools", ".side [aria-selected=true]");
const toNotes = () => focusIn("notes", ".side [aria-selected=true]");

/** Buttons name their own keys, so the page alone says what a key does now. */
function pressInDock({ key }: KeyboardEvent): void {
  const button = document.querySelector<HTMLElement>(`.dock [aria-keyshortcuts="${key}" i]`);
  if (!button?.checkVisibility()) return;
  button.focus();
  button.click();
}

const SHORTCUTS: Shortcut[] = [
  { keys: ["N"], does: "Go to the next step in play", run: toActions, when: seated },
  {
    keys: ["1–9"],
    binding: "([1-9])",
    does: "Take that action, or play that card",
    when: seated,
  },
  { keys: ["Q"], does: "The same again", when: seated },
  { keys: ["R"], does: "Run the foes, or answer for them all", when: running },
  { keys: ["E"], does: "End the turn, or pass when attacked", when: seated },
  {
    keys: ["K"],
    does: "Fold the roster away, or show it",
    run: foldCast,
    when: () => mapShown.value,
  },
  { keys: ["C"], does: "Go to the chat box", run: toChat, when: seated },
  { keys: ["O"], does: "Open the notes", run: toNotes, when: seated },
  { keys: ["G"], does: "Open the GM tools", run: toTools, when: running },
  { keys: [MOD, "Z"], binding: "$mod+z", does: "Undo", run: undo, when: running },
  { keys: [MOD, "Shift", "Z"], binding: "$mod+Shift+z", does: "Redo", run: redo, when: running },
  { keys: ["A"], does: "Add creatures or a scene", run: openAdd, when: running },
  { keys: ["T"], does: "Advance time", run: openTime, when: running },
  { keys: ["I"], does: "Invite", run: openInvite, when: running },
  { keys: ["B"], does: "Homebrew", run: openHomebrew, when: running },
  { keys: ["S"], does: "Table settings", run: openSettings, when: running },
  { keys: ["P"], does: "People", run: openPeople, when: () => !lens.value },
  { keys: ["H"], does: "History", run: openHistory, when: always },
  { keys: ["?"], binding: "Shift+?", does: "This list", run: openShortcuts, when: always },
];

/** Keys belong first to a field being typed in, an open dialog, and whatever already took them. */
function taken({ target, defaultPrevented, repeat }: KeyboardEvent): boolean {
  const typing = target instanceof Element && target.closest("input, textarea, select, [popover]");
  return !!typing || defaultPrevented || repeat || !!topLayer.value;
}

export function listenForShortcuts(): () => void {
  const bindings = SHORTCUTS.map(({ binding, keys, run, when }) => [
    binding ?? keys[0],
    (event: KeyboardEvent) => {
      if (!enabled.value || taken(event) || !when()) return;
      event.preventDefault();
      if (run) run();
      else pressInDock(event);
    },
  ]);
  const keymap = Object.fromEntries(bindings);
  return tinykeys(window, { ...keymap, "?": keymap["Shift+?"] }); // not every layout shifts it
}

export function openShortcuts(): void {
  openDialog((close) => <ShortcutsDialog onClose={close} />);
}

function ShortcutsDialog({ onClose }: { onClose: () => void }) {
  const use = (on: boolean) => {
    enabled.value = on;
  };
  return (
    <Dialog title="Keyboard shortcuts" size="small" onClose={onClose}>
      <div class="stack">
        <dl class="shortcuts">
          {SHORTCUTS.filter(({ when }) => when()).map(({ keys, does }) => (
            <div key={does} class="row">
              <dt class="grow">{does}</dt>
              <dd class="row">
                {keys.map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dd>
            </div>
          ))}
        </dl>
        <Checkbox label="Use these shortcuts" checked={enabled.value} onChange={use} />
      </div>
    </Dialog>
  );
}
