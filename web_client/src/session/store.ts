/** What screens read and call. Its signals hold the table being shown, which may not be live. */
import { batch, computed, signal, untracked } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { FeedItem } from "../protocol/feed.gen";
import type { Done, Refusal, ServerFrame } from "../protocol/frames.gen";
import { actingForm, showAtField } from "../ui/faults";
import { dismissRefusals, toast } from "../ui/toasts";
import { channel } from "./channel";
import { asPlanned, drafting, draftOf } from "./drafting";
import { live, online, type Sight } from "./live";
import { Outbox } from "./outbox";
import { prefersRealDice } from "./preferences";
import type { Command, Option, TableView } from "./shapes";

export { access, delayS, links, live, online, presence } from "./live";

/** Another sight, shown read-only in place of the live one: a past moment, or another seat's. */
export interface Lens extends Sight {
  /** Drawn above the table. It says what this is, and has the way back: `lens.value = null`. */
  bar: ComponentChildren;
  /** Whose eyes these are, if it is the present as another sees it. Queries take these fields. */
  eyes?: { seat: string } | { public: true };
}

export const lens = signal<Lens | null>(null);

const shown = computed<Sight>(() => {
  const sight = lens.value ?? live.value;
  if (!sight) throw new Error("The table was read before it was joined.");
  return sight;
});

/** The options of the one character in focus, which `deferred.ts` asks for. */
export const fetchedOptions = signal<readonly Option[]>([]);

export const view = computed(() => {
  const sent = shown.value.view;
  const more = sent.options_deferred ? fetchedOptions.value : [];
  const drafted = (!lens.value && drafting.value?.options) || [];
  if (more.length + drafted.length === 0) return sent;
  return { ...sent, options: [...sent.options, ...more, ...drafted] };
});
export const feed = computed(() => shown.value.feed);
export const role = computed(() => shown.value.role);
export const seat = computed(() => shown.value.seat);
export const isGm = computed(() => role.value === "gm");
/** False while offline, under a lens, and for spectators. */
export const canAct = computed(() => online.value && !lens.value && role.value !== "spectator");
export const settingIsOn = (id: string) =>
  view.value.settings.some((each) => each.id === id && each.value);
export const mayEnterDice = computed(() => isGm.value || settingIsOn("player_dice"));
export const rollsRealDice = computed(() => prefersRealDice.value && mayEnterDice.value);

/** The view as a game's own type. Only that game's screens are ever loaded at its table. */
export function gameView<View = TableView>(): View {
  return view.value as View;
}

/** Reads the signals above as they would be with no lens, and subscribes to none of them. */
export function asLive<Result>(read: () => Result): Result {
  const over = lens.peek();
  return batch(() => {
    lens.value = null;
    try {
      return untracked(read);
    } finally {
      lens.value = over;
    }
  });
}

export const outgoing = channel<object>();
export const incoming = channel<ServerFrame>();
/** Feed items as they happen. Those in a welcome or an older page never pass through here. */
export const news = channel<FeedItem>();
export const outbox = new Outbox(outgoing.tell);

/**
 * Resolves once the command is stored or refused. Unless `quiet`, a refusal is shown: under the
 * field that it names in the form that sent it, or else as a toast.
 */
export async function send<Sent extends Command>(
  command: Sent,
  { quiet = false } = {},
): Promise<Done | Refusal> {
  const draft = draftOf(command);
  if (draft) return draft.add(command);
  const form = actingForm();
  const reply = canAct.peek() ? await outbox.request({ type: "command", command }) : heldBack();
  if (reply.type === "refused" && !quiet) {
    const { field, message } = reply;
    if (!(field && showAtField(form, field, message))) toast(message, "danger");
  }
  if (reply.type === "done") dismissRefusals();
  return reply as Done | Refusal;
}

/** Resolves to the query's result, or to null once its refusal has been toasted. */
export async function ask<Result>(
  query: Command & Record<string, unknown>,
  { quiet = false } = {},
): Promise<Result | null> {
  const reply = await outbox.request({ type: "ask", query: asPlanned(query) });
  if (reply.type === "refused" && !quiet) toast(reply.message, "danger");
  return reply.type === "answer" ? (reply.result as Result) : null;
}

function heldBack(): Refusal {
  const message = online.peek()
    ? "You are only looking, so nothing can be changed from here."
    : "You are offline, so that was not sent. Try again once the table is back.";
  return { type: "refused", id: "", code: "unavailable", message };
}

/** Sends a frame that has no answer, such as a ping. It is dropped while offline. */
export const sendFrame = outgoing.tell;

export function onFrame<Type extends ServerFrame["type"]>(
  type: Type,
  listener: (frame: Extract<ServerFrame, { type: Type }>) => void,
): () => void {
  return incoming.listen((frame) => {
    if (frame.type === type) listener(frame as Extract<ServerFrame, { type: Type }>);
  });
}
