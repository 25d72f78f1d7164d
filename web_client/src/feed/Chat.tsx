import { effect, signal, useSignal } from "@preact/signals";
import { Dices, SendHorizontal, X } from "lucide-preact";
import type { TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { DiceTray } from "../dice/lazy";
import type { Say } from "../protocol/commands.gen";
import { keep, recall } from "../session/preferences";
import { route } from "../session/route";
import { send, view } from "../session/store";
import { Button, bind, IconButton, Isolated, Popover, submits } from "../ui";
import { SpeakerHint, SpeakerMenu, speaker } from "./Speaker";
import { isWhisper, type Reading, readLine } from "./slash";

/** The words being typed. They outlive a change of tab, and a reload. */
const draftName = `draft.${route.peek().get("table")}`;
const draft = signal(recall(draftName, "", "sessionStorage"));
effect(() => keep(draftName, draft.value, "sessionStorage"));
/** The seat that the next line is whispered to, when it was picked and not typed. */
const addressee = signal(recall<string | null>(`${draftName}.to`, null, "sessionStorage"));
effect(() => keep(`${draftName}.to`, addressee.value, "sessionStorage"));

export function whisperTo(seat: string): void {
  addressee.value = seat;
  if (isWhisper(draft.value)) draft.value = "";
}

/** Safari sends the Enter that confirms an input method's word after the composing has ended. */
const COMPOSING_KEY = 229;

interface Problem {
  line: string;
  message: string;
  /** The index in `line` of the fault. */
  at?: number;
  choices?: Say[];
}

export function Chat() {
  const box = useRef<HTMLTextAreaElement>(null);
  const problem = useSignal<Problem | null>(null);
  const lastSent = useRef({ line: "", to: addressee.peek() });
  const standing = problem.value?.line === draft.value ? problem.value : null;

  // For browsers without `field-sizing`, such as Safari before 26.2.
  useLayoutEffect(() => {
    if (!box.current || CSS.supports("field-sizing", "content")) return;
    const { style } = box.current;
    style.height = "";
    if (draft.value) style.height = `${box.current.scrollHeight + 2 * box.current.clientTop}px`;
  }, [draft.value]);

  async function submit(chosen?: Reading) {
    const line = draft.value;
    if (!line.trim()) return;
    const reading = chosen ?? readLine(line, view.value.seats, addressee.value);
    if ("problem" in reading) {
      problem.value = { line, message: reading.problem, choices: reading.choices };
      return;
    }
    const voice = reading.command.type === "say" && { character: speaker.value };
    const reply = await send({ ...reading.command, ...voice }, { quiet: true });
    if (reply.type === "done") {
      // Brought back without its addressee, a whisper would go to everyone.
      lastSent.current = { line, to: addressee.value };
      // Whatever was typed while this was on its way is the next message.
      if (draft.value.startsWith(line)) draft.value = draft.value.slice(line.length);
      if (!draft.value && reading.command.type === "say") addressee.value = null;
      return;
    }
    // The server counts whole characters, and JavaScript counts halves of some.
    const before = [...line.slice(reading.from)].slice(0, reply.at ?? 0).join("");
    const at = reply.at == null ? undefined : reading.from + before.length;
    problem.value = { line, message: reply.message, at };
    if (at !== undefined && draft.value === line) box.current?.setSelectionRange(at, at);
  }

  function keyDown(event: TargetedKeyboardEvent<HTMLTextAreaElement>) {
    if (event.isComposing || event.keyCode === COMPOSING_KEY) return;
    if (event.key === "Enter" && !event.shiftKey) event.currentTarget.form?.requestSubmit();
    else if (event.key === "ArrowUp" && !draft.value) {
      draft.value = lastSent.current.line;
      addressee.value ??= lastSent.current.to;
    } else return;
    event.preventDefault();
  }

  return (
    <div class="chat">
      <div id="chat-hint" class="chat-hint">
        {standing ? <Fault {...standing} /> : <Hint line={draft.value} />}
        {standing?.choices?.map((command) => (
          <Button key={command.to} size="small" onClick={() => submit({ command, from: 0 })}>
            <bdi>{view.value.seats[command.to ?? ""]?.name}</bdi>
          </Button>
        ))}
        {addressee.value && !isWhisper(draft.value) && <Addressee seat={addressee.value} />}
        <SpeakerHint />
      </div>
      <div class="chat-line">
        <Tray />
        <SpeakerMenu />
        <form class="chat-line grow" onSubmit={submits(submit)}>
          <textarea
            ref={box}
            id="chat-box"
            rows={1}
            dir="auto"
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
      <Isolated text={message} />
    </p>
  );
}

function Addressee({ seat }: { seat: string }) {
  const stop = () => {
    addressee.value = null;
  };
  return (
    <p class="chat-whisper row">
      <span class="grow">
        Whisper to <bdi>{view.value.seats[seat]?.name ?? "someone who has left"}</bdi>. GMs can read
        every whisper.
      </span>
      <IconButton icon={X} size="small" label="Talk to everyone instead" onClick={stop} />
    </p>
  );
}

function Hint({ line }: { line: string }) {
  if (isWhisper(line)) {
    const reading = readLine(line, view.value.seats, null);
    const to = "command" in reading && "to" in reading.command ? reading.command.to : null;
    const whom = to ? `to ${view.value.seats[to]?.name}` : "with a name, then your words";
    return (
      <p class="chat-whisper">
        Whisper <Isolated text={whom} />. GMs can read every whisper.
      </p>
    );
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
