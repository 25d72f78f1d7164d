/** Requests that wait for their answers, across reconnections. */
import type { Answer, Done, Refusal } from "../protocol/frames.gen";
import { randomId } from "./ids";

const RETRY_MS = 1500;
/** Past this a request is not sent again, so that no old click lands in a later scene. */
const GIVE_UP_MS = 90_000;
const GAVE_UP = "The table did not answer. Check the feed to see whether that went through.";

export type Reply = Done | Answer | Refusal;

interface Waiting {
  frame: object;
  sentAtMs: number;
  resolve: (reply: Reply) => void;
}

export class Outbox {
  private readonly waiting = new Map<string, Waiting>();

  constructor(readonly transmit: (frame: object) => void) {}

  request(body: object): Promise<Reply> {
    const frame = { ...body, id: randomId() };
    return new Promise((resolve) => {
      this.waiting.set(frame.id, { frame, sentAtMs: Date.now(), resolve });
      this.transmit(frame);
    });
  }

  settle(reply: Reply): void {
    if (reply.type === "refused" && reply.code === "unavailable") {
      setTimeout(() => this.resend(reply.id), RETRY_MS);
    } else {
      this.finish(reply);
    }
  }

  /** Each keeps its id, so the server applies it once however often it arrives. */
  resendAll(): void {
    for (const id of this.waiting.keys()) this.resend(id);
  }

  private resend(id: string): void {
    const request = this.waiting.get(id);
    if (!request) return;
    if (Date.now() - request.sentAtMs < GIVE_UP_MS) this.transmit(request.frame);
    else this.finish({ type: "refused", id, code: "unavailable", message: GAVE_UP });
  }

  private finish(reply: Reply): void {
    this.waiting.get(reply.id)?.resolve(reply);
    this.waiting.delete(reply.id);
  }
}
