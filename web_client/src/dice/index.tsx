import "./dice.css";
import { signal, useSignal } from "@preact/signals";
import { Dices, Eraser, Minus, Plus } from "lucide-preact";
import { useRef } from "preact/hooks";
import type { Roll } from "../protocol/commands.gen";
import { preference } from "../session/preferences";
import { canAct, isGm, mayEnterDice, send } from "../session/store";
import { Button, bind, Field, IconButton, submits } from "../ui";
import { DieButton } from "./DieButton";
import { DICE, readFaces, withBonus, withDie, withEdge } from "./handful";

const RECENT_ROLLS = 4;

// Kept outside the tray, so that closing it by accident loses nothing.
const notation = signal("");
const label = signal("");
const secrecy = signal("");
const recent = preference<string[]>("recent-rolls", []);

/** The inside of the popover that opens from the chat box. */
export function DiceTray({ onClose }: { onClose: () => void }) {
  const box = useRef<HTMLInputElement>(null);
  const faces = useSignal("");
  const fault = useSignal<{ notation?: string; faces?: string }>({});

  async function roll() {
    const dice = readFaces(faces.value, notation.value);
    fault.value = dice ? {} : { faces: "Type each face as a number, with spaces between." };
    if (!dice) return;
    const reply = await send(rollCommand(dice), { quiet: true });
    if (reply.type === "done") return finish();
    const aboutFaces = dice.length > 0 && reply.at == null;
    fault.value = aboutFaces ? { faces: reply.message } : { notation: reply.message };
    if (reply.at == null) return;
    box.current?.focus();
    box.current?.setSelectionRange(reply.at, reply.at + 1);
  }

  function finish() {
    const rolled = notation.value.trim();
    recent.value = [...new Set([rolled, ...recent.value])].slice(0, RECENT_ROLLS);
    notation.value = label.value = "";
    onClose();
  }

  return (
    <form class="tray stack" onSubmit={submits(roll)}>
      <Handful />
      <Field label="Roll" error={fault.value.notation}>
        <input ref={box} placeholder="2d6 + 3" autocomplete="off" {...bind(notation)} />
      </Field>
      <div class="tray-pair">
        <Field label="What for">
          <input placeholder="Optional" maxLength={80} {...bind(label)} />
        </Field>
        <Field label="Who sees it">
          <select {...bind(secrecy)}>
            <option value="">Everyone</option>
            <option value="gm">{isGm.value ? "GMs only" : "The GM and me"}</option>
            {!isGm.value && <option value="blind">Only the GM (blind)</option>}
          </select>
        </Field>
      </div>
      {mayEnterDice.value && (
        <Field label="Real dice" help={facesHelp()} error={fault.value.faces}>
          <input placeholder="Leave empty to roll here" autocomplete="off" {...bind(faces)} />
        </Field>
      )}
      <Button type="submit" variant="primary" icon={Dices} disabled={!canAct.value}>
        {faces.value.trim() ? "Enter the roll" : "Roll the dice"}
      </Button>
    </form>
  );
}

function Handful() {
  const change = (edit: (typed: string) => string) => () => {
    notation.value = edit(notation.value);
  };
  const small = { size: "small", variant: "plain" } as const;
  return (
    <>
      <div class="tray-dice">
        {DICE.map((sides) => (
          <DieButton key={sides} sides={sides} onAdd={change((n) => withDie(n, sides))} />
        ))}
      </div>
      <div class="tray-tweaks">
        <IconButton
          {...small}
          icon={Minus}
          label="Take 1"
          onClick={change((n) => withBonus(n, -1))}
        />
        <IconButton {...small} icon={Plus} label="Add 1" onClick={change((n) => withBonus(n, 1))} />
        <Button {...small} onClick={change((n) => withEdge(n, "kh"))}>
          Best of 2
        </Button>
        <Button {...small} onClick={change((n) => withEdge(n, "kl"))}>
          Worst of 2
        </Button>
        <IconButton size="small" icon={Eraser} label="Empty the tray" onClick={change(() => "")} />
      </div>
      {recent.value.length > 0 && (
        <fieldset class="tray-recent">
          <legend class="sr-only">Recent rolls</legend>
          {recent.value.map((rolled) => (
            <Button key={rolled} size="small" variant="quiet" onClick={change(() => rolled)}>
              {rolled}
            </Button>
          ))}
        </fieldset>
      )}
    </>
  );
}

function rollCommand(dice: number[]): Roll {
  const words = label.value.trim();
  return {
    type: "roll",
    expression: words ? `${notation.value} # ${words}` : notation.value,
    dice,
    secrecy: (secrecy.value || null) as Roll["secrecy"],
  };
}

const facesHelp = () =>
  /d\s*f/i.test(notation.value)
    ? "The faces you rolled, in order. For Fate dice type -, 0 or +."
    : "The faces you rolled, in order, such as 4 6.";
