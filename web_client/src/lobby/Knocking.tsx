import { useSignal } from "@preact/signals";
import { CircleAlert } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { AwaySeat } from "../protocol/frames.gen";
import { randomId } from "../session/ids";
import { keep, recall } from "../session/preferences";
import { go } from "../session/route";
import { PASSING_ERRORS, TableSocket } from "../session/socket";
import { Button, Notice } from "../ui";
import { request } from "./request";

interface Knock extends AwaySeat {
  id: string;
}

/** A knock outlasts a reload, since a phone may drop the tab while its player says the code. */
export function useKnock(table: string) {
  const knock = useSignal(recall<Knock | null>(`knock.${table}`, null, "sessionStorage"));
  function change(to: Knock | null) {
    keep(`knock.${table}`, to, "sessionStorage");
    knock.value = to;
  }
  return {
    knock: knock.value,
    begin: (seat: AwaySeat) => change({ ...seat, id: randomId() }),
    end: () => change(null),
  };
}

interface Props {
  table: string;
  invitation: string;
  knock: Knock;
  onEnd: () => void;
}

export function Knocking({ table, invitation, knock: { seat, name, id }, onEnd }: Props) {
  const code = useSignal<string | null>(null);
  const problem = useSignal<string | null>(null);
  const knock = { type: "knock", table, key: invitation, seat, id };

  useLayoutEffect(() => {
    const socket = new TableSocket({
      onOpen: () => socket.send(knock),
      onFrame: (frame) => {
        if (frame.type === "knocking") code.value = frame.code;
        else if (frame.type === "let_in") {
          onEnd();
          go({ table, key: frame.key });
        } else if (frame.type === "error") {
          if (PASSING_ERRORS.has(frame.code)) return socket.retryLater();
          problem.value = frame.message;
          socket.close();
        }
      },
      onClose: () => {},
    });
    return () => socket.close();
  }, [id]);

  function withdraw() {
    request({ ...knock, withdraw: true }, "knocking");
    onEnd();
  }

  if (problem.value) {
    return (
      <>
        <Notice tone="danger" icon={CircleAlert}>
          <p role="alert">{problem.value}</p>
        </Notice>
        <Button onClick={onEnd}>Back</Button>
      </>
    );
  }
  return (
    <>
      <div class="stack knocking" role="status">
        <p>
          Waiting for the GM to let you in as <bdi>{name}</bdi>. Tell them this code:
        </p>
        <p class="knock-code">{code.value ?? "····"}</p>
      </div>
      <Button onClick={withdraw}>Cancel</Button>
    </>
  );
}
