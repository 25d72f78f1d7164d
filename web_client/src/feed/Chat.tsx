import { effect, signal, useSignal } from "@preact/signals";
import { Dices, SendHorizontal } from "lucide-preact";
import type { TargetedKeyboardEvent } from "preact";
import { useRef } from "preact/hooks";
import { DiceTray } from "../dice/lazy";
import { keep, recall } from "../session/preferences";
import { route } from "../session/route";
import { send, view } from "../session/store";
import { bind, IconButton, Popover, submits } from "../ui";
import { isWhisper, readLine } from "./slash";

/** The words being typed. They outlive a change of tab, and a reload. */
const draftName = `draft.${route.peek().get("table")}`;
export const draft = signal(recall(draftName, "", "sessionStorage"));
effect(() => keep(draftName, draft.value, "sessionStorage"));

interface Problem {
  line: string;
  message: string;
  /** The index in `line` of the fault. */
  at?: number;
}

export function Chat() {
  const box = useRef<HTMLTextAreaElement>(null);
  const problem = useSignal<Problem | null>(null);
  const lastSent = useRef("");
  const standing = problem.value?.line === draft.value ? problem.value : null;

  async function submit() {
    const line = draft.value;
    if (!line.trim()) return;
    const reading = readLine(line, view.value.seats);
    if ("problem" in reading) {
      problem.value = { line, message: reading.problem };
      return;
    }
    const reply = await send(reading.command, { quiet: true });
    if (reply.type === "done") {
      lastSent.current = line;
      // Whatever was typed while this was on its way is the next message.
      if (draft.value.startsWith(line)) draft.value = draft.value.slice(line.length);
      return;
    }
    // The server counts whole characters, and JavaScript counts halves of some.
    const before = [...line.slice(reading.from)].slice(0, reply.at ?? 0).join("");
    const at = reply.at == null ? undefined : reading.from + before.length;
    problem.value = { line, message: reply.message, at };
    if (at !== undefined && draft.value === line) box.current?.setSelectionRange(at, at);
  }

  function keyDown(event: TargetedKeyboardEvent<HTMLTextAreaElement>) {
    if (event.isComposing) return;
    if (event.key === "Enter" && !event.shiftKey) event.currentTarget.form?.requestSubmit();
    else if (event.key === "ArrowUp" && !draft.value) draft.value = lastSent.current;
    else return;
    event.preventDefault();
  }

  return (
    <div class="chat">
      <div id="chat-hint" class="chat-hint">
        {standing ? <Fault {...standing} /> : <Hint line={draft.value} />}
      </div>
      <div class="chat-line">
        <Tray />
        <form class="chat-line grow" onSubmit={submits(submit)}>
          <textarea
            ref={box}
            id="chat-box"
            rows={1}
            maxLength={4000}
            enterkeyhint="send"
            placeholder="Talk, or /roll 1d20"
            aria-label="Message"
            aria-describedby="chat-hint"
            aria-invalid={!!standing || undefined}
            onKeyDown={keyDown}
            {...bind(draft)}
          />
          <IconButton type="submit" icon={SendHorizontal} label="Send" />
        </form>
      </div>
    </div>
  );
}

function Fault({ line, message, at }: Problem) {
  const [faulty = " ", ...after] = line.slice(at);
  return (
    <p class="field-error" role="alert">
      {at !== undefined && (
        <code class="chat-spot">
          {line.slice(0, at)}
          <mark>{faulty}</mark>
          {after.join("")}
        </code>
      )}
      {message}
    </p>
  );
}

function Hint({ line }: { line: string }) {
  if (isWhisper(line)) {
    const reading = readLine(line, view.value.seats);
    const to = "command" in reading && "to" in reading.command ? reading.command.to : null;
    const whom = to ? `to ${view.value.seats[to]?.name}` : "with a name, then your words";
    return <p class="chat-whisper">Whisper {whom}. GMs can read every whisper.</p>;
  }
  if (!/^\/\w*$/.test(line)) return null;
  return (
    <p>
      <code>/roll</code> for all to see · <code>/gmroll</code> for you and the GM ·{" "}
      <code>/blindroll</code> for the GM alone · <code>/w</code> to whisper
    </p>
  );
}

function Tray() {
  const anchor = useRef<HTMLButtonElement>(null);
  const open = useSignal(false);
  const show = (shown: boolean) => () => {
    open.value = shown;
  };
  return (
    <>
      <IconButton
        ref={anchor}
        icon={Dices}
        label="Dice tray"
        aria-expanded={open.value}
        onClick={show(!open.value)}
      />
      {open.value && (
        <Popover anchor={anchor} label="Dice tray" placement="top-start" onClose={show(false)}>
          <DiceTray onClose={show(false)} />
        </Popover>
      )}
    </>
  );
}
