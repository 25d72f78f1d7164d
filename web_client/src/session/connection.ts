/** Takes a seat at a table and keeps it: joining, rejoining, and applying what the server says. */
import { batch, signal } from "@preact/signals";
import { immutableJSONPatch, type JSONPatchDocument } from "immutable-json-patch";
import type { Done, Door, ServerFrame, Update, Welcome } from "../protocol/frames.gen";
import { toast } from "../ui/toasts";
import { randomId } from "./ids";
import {
  access,
  delayS,
  knocks,
  links,
  live,
  notices,
  online,
  presence,
  storeAvailable,
} from "./live";
import { keep, recall } from "./preferences";
import { setInAddress } from "./route";
import { rememberSeat } from "./seats";
import type { TableView } from "./shapes";
import { PASSING_ERRORS, TableSocket } from "./socket";
import { incoming, lens, news, outbox, outgoing } from "./store";
import { reloadIfOutdated } from "./upgrade";

const PROTOCOL = 1;

export type Stage =
  | { at: "connecting"; trouble?: string }
  | { at: "door"; door: Door; problem?: string }
  | { at: "table" }
  | { at: "ended"; message: string };

export const stage = signal<Stage>({ at: "connecting" });

export class Connection {
  private socket = this.open();
  private door: Door | null = null;
  private lastError: string | null = null;

  constructor(
    private readonly table: string,
    public key: string,
    private name: string | null,
  ) {
    outgoing.listen((frame) => online.peek() && this.socket.send(frame));
  }

  /** Answers an invitation. */
  enter(name: string): void {
    this.name = name;
    stage.value = { at: "connecting" };
    this.socket = this.open();
  }

  private open(): TableSocket {
    return new TableSocket({
      onOpen: () => (live.peek() || this.name ? this.join() : this.peek()),
      onFrame: (frame) => {
        this.receive(frame);
        incoming.tell(frame);
      },
      onClose: (final) => this.dropped(final),
    });
  }

  private peek(): void {
    this.socket.send({ type: "peek", table: this.table, key: this.key });
  }

  /** A join's id outlives a reload, so an invitation whose welcome was lost makes no second seat. */
  private get attempt(): string {
    return `join.${this.key}.${this.name}`;
  }

  private join(): void {
    const id = recall(this.attempt, randomId(), "sessionStorage");
    keep(this.attempt, id, "sessionStorage");
    const { table, key, name } = this;
    const join = { type: "join", protocol: PROTOCOL, table, key, id, lean: true };
    this.socket.send({ ...join, ...(name && { name }) });
    this.socket.expectWelcome();
  }

  private receive(frame: ServerFrame): void {
    switch (frame.type) {
      case "door":
        this.door = frame;
        if (frame.needs_name) this.leave({ at: "door", door: frame });
        else this.join();
        break;
      case "welcome":
        this.welcomed(frame);
        break;
      case "update":
        this.changed(frame);
        break;
      case "done":
        this.changed(frame);
        outbox.settle(frame);
        break;
      case "answer":
      case "refused":
        outbox.settle(frame);
        break;
      case "error":
        this.failed(frame.code, frame.message);
        break;
      case "links":
        links.value = frame;
        // A GM who replaces their own link stays connected, and is handed the new key here.
        this.holdSeat(frame.seats[live.peek()?.seat ?? ""] ?? this.key);
        break;
      case "knocks":
        knocks.value = frame.knocks;
        break;
      case "presence":
        presence.value = frame;
        break;
      case "store":
        storeAvailable.value = frame.available;
        break;
      case "notice":
        notices.value = { ...notices.value, [frame.code]: frame.message };
        break;
    }
  }

  private welcomed({ seat, key, role, build, ...welcome }: Welcome): void {
    const view = welcome.view as TableView;
    const before = live.peek();
    // Older pages that were already fetched stay, if the fresh feed joins on to them.
    const known = before?.role === role ? before.feed : [];
    const overlap = known.findIndex((item) => item.id === welcome.feed[0]?.id);
    const feed = [...known.slice(0, Math.max(overlap, 0)), ...welcome.feed];

    keep(this.attempt, null, "sessionStorage");
    this.name = this.lastError = null;
    batch(() => {
      // So that a bookmark keeps its role, in a browser that holds several keys to this table.
      setInAddress("as", role === "player" ? null : role);
      knocks.value = [];
      if (role !== "gm") links.value = null;
      if (role !== before?.role) lens.value = null;
      live.value = { view, feed, role, seat };
      this.holdSeat(key);
      delayS.value = welcome.delay_s ?? 0;
      online.value = storeAvailable.value = true;
      stage.value = { at: "table" };
    });
    outbox.resendAll();
    reloadIfOutdated(build);
  }

  private holdSeat(key: string): void {
    const sight = live.peek();
    if (!sight) return;
    const {
      role,
      seat,
      view: { game, name: tableName, seats },
    } = sight;
    const { table } = this;
    const seatName = seats[seat ?? ""]?.name ?? null;
    rememberSeat({ table, key, role, seat, seatName, tableName, game, seenAtMs: Date.now() });
    this.key = key;
    if (access.peek()?.key !== key) access.value = { table, key, game };
  }

  private changed({ patch, feed = [] }: Update | Done): void {
    const before = live.peek();
    if (!before || (!patch && feed.length === 0)) return;
    let view = before.view;
    try {
      if (patch) view = immutableJSONPatch(view, patch as JSONPatchDocument);
    } catch (error) {
      reportError(error);
      this.socket.reopen(); // a fresh welcome mends whatever went wrong
      return;
    }
    batch(() => {
      live.value = { ...before, view, feed: feed.length ? [...before.feed, ...feed] : before.feed };
      feed.forEach(news.tell);
    });
  }

  private failed(code: string, message: string): void {
    this.lastError = message;
    if (online.peek()) toast(message, "danger");
    else if (PASSING_ERRORS.has(code)) {
      if (!live.peek()) stage.value = { at: "connecting", trouble: message };
      this.socket.retryLater();
    } else if (this.door && this.name && code !== "not_found") {
      this.leave({ at: "door", door: this.door, problem: message });
    } else this.leave({ at: "ended", message });
  }

  private dropped(final: boolean): void {
    online.value = false;
    if (final) this.leave({ at: "ended", message: this.lastError ?? "This table has closed." });
    else if (!live.peek()) {
      stage.value = { at: "connecting", trouble: this.lastError ?? "The server is not answering." };
    }
  }

  private leave(next: Stage): void {
    this.socket.close();
    stage.value = next;
  }
}
