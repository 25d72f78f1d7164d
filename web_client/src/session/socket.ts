import { batch } from "@preact/signals";
import ReconnectingWebSocket from "partysocket/ws";
import type { ServerFrame } from "../protocol/frames.gen";
import { socketUrl } from "./route";

/** Codes that mean "not now" rather than "no". */
export const PASSING_ERRORS = new Set(["unavailable", "rate_limited"]);

const FINAL_CLOSE_CODES_FROM = 4400;
const CHECK_EVERY_MS = 2000;
const ANSWER_WITHIN_MS = 15_000;
const LONGEST_WELCOME_MS = 16 * 60_000;

interface Handlers {
  onOpen: () => void;
  onFrame: (frame: ServerFrame) => void;
  onClose: (final: boolean) => void;
}

/** A socket that comes back by itself, and notices a link that died without closing. */
export class TableSocket {
  private readonly socket = new ReconnectingWebSocket(socketUrl(), [], {
    minReconnectionDelay: 250 + 500 * Math.random(), // so that a crowd does not return as one
    maxReconnectionDelay: 4000,
    connectionTimeout: 15_000,
    maxEnqueuedMessages: 0,
  });
  private readonly listening = new AbortController();
  private readonly watchdog = setInterval(() => this.checkPulse(), CHECK_EVERY_MS);
  private heartbeatMs = 15_000;
  private deadAtMs = Number.POSITIVE_INFINITY;
  private welcomeWithinMs = ANSWER_WITHIN_MS;
  private welcomeDue = false;

  constructor({ onOpen, onFrame, onClose }: Handlers) {
    // Frames that pile up on a slow device are drawn once, together. A timer would do the same,
    // but not in a background tab, whose title must still call its player.
    const arrived: ServerFrame[] = [];
    const nextTask = new MessageChannel();
    const deliver = () => batch(() => arrived.splice(0).forEach(onFrame));
    nextTask.port1.onmessage = deliver;

    this.socket.onopen = () => {
      this.deadAtMs = Date.now() + ANSWER_WITHIN_MS;
      onOpen();
    };
    this.socket.onmessage = ({ data }) => {
      const frame: ServerFrame = JSON.parse(data);
      if (frame.type === "heartbeat") this.heartbeatMs = 1000 * frame.every_s;
      this.welcomeDue = false;
      this.deadAtMs = Date.now() + 2 * this.heartbeatMs;
      if (arrived.push(frame) === 1) nextTask.port2.postMessage(null);
    };
    this.socket.onclose = ({ code }) => {
      this.welcomeDue = false;
      this.deadAtMs = Number.POSITIVE_INFINITY;
      deliver();
      if (!this.listening.signal.aborted) onClose(code >= FINAL_CLOSE_CODES_FROM);
    };

    const { signal } = this.listening;
    addEventListener("online", () => this.reopen(), { signal });
    addEventListener("offline", () => this.reopen(), { signal });
    document.addEventListener("visibilitychange", () => this.wake(), { signal });
  }

  send(frame: object): void {
    if (this.socket.readyState !== WebSocket.OPEN) return;
    // Half of an emoji, left by cutting text, is not Unicode and the server would refuse it all.
    const whole = (_: string, value: unknown) =>
      typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
    this.socket.send(JSON.stringify(frame, whole));
    if ("id" in frame) this.deadAtMs = Math.min(this.deadAtMs, Date.now() + ANSWER_WITHIN_MS);
  }

  /** A page is told nothing until a frame is whole, and a large table's welcome can take minutes. */
  expectWelcome(): void {
    this.welcomeDue = true;
    this.deadAtMs = Date.now() + this.welcomeWithinMs;
  }

  /** Drops this connection and starts another at once. */
  reopen(): void {
    this.socket.reconnect();
  }

  /** The same, after a pause. */
  retryLater(): void {
    setTimeout(() => this.listening.signal.aborted || this.reopen(), CHECK_EVERY_MS);
  }

  close(): void {
    this.listening.abort();
    clearInterval(this.watchdog);
    this.socket.onclose = null;
    this.socket.close();
  }

  private checkPulse(): void {
    if (Date.now() <= this.deadAtMs) return;
    if (this.welcomeDue)
      this.welcomeWithinMs = Math.min(4 * this.welcomeWithinMs, LONGEST_WELCOME_MS);
    this.reopen();
  }

  /** A phone's system cuts a sleeping page's sockets and says nothing. */
  private wake(): void {
    if (document.hidden) return;
    if (matchMedia("(pointer: coarse)").matches) this.reopen();
    else this.checkPulse();
  }
}
