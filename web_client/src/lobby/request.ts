import type { Error as Failure, ServerFrame } from "../protocol/frames.gen";
import { socketUrl } from "../session/route";

const UNREACHABLE: Failure = {
  type: "error",
  code: "unavailable",
  message: "The server is not answering. Check that it is running, then try again.",
};

/** One question on a socket of its own, since the server hangs up on those that join no table. */
export function request<Type extends ServerFrame["type"]>(frame: object, answer: Type) {
  return new Promise<Extract<ServerFrame, { type: Type }> | Failure>((resolve) => {
    const socket = new WebSocket(socketUrl());
    socket.onopen = () => socket.send(JSON.stringify(frame));
    socket.onclose = () => resolve(UNREACHABLE);
    socket.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      if (reply.type !== answer && reply.type !== "error") return;
      resolve(reply);
      socket.close();
    };
  });
}
