import { useSignal } from "@preact/signals";
import { DoorClosed, Hourglass, KeyRound } from "lucide-preact";
import { gameName } from "../games/registry";
import type { Door } from "../protocol/frames.gen";
import { type Connection, stage } from "../session/connection";
import { keep, recall } from "../session/preferences";
import { go } from "../session/route";
import { rememberedSeats } from "../session/seats";
import { Table } from "../table/Table";
import { Button, bind, Empty, Field, submits } from "../ui";
import { Porch } from "./Porch";

/** All that a table's link can lead to. Without a key there is no connection. */
export function Entrance({ table, connection }: { table: string; connection: Connection | null }) {
  const now = stage.value;
  if (now.at === "table") return <Table />;
  const home = (
    <a class="button" href="./">
      Your tables
    </a>
  );
  return (
    <Porch>
      {now.at !== "door" && <h1 class="sr-only">Joining a table</h1>}
      {!connection ? (
        <Empty icon={KeyRound} title="This link has no key">
          <p>An address copied from the browser lets nobody in. Ask the GM for an invitation.</p>
          {home}
        </Empty>
      ) : now.at === "door" ? (
        <Invitation table={table} {...now} onEnter={(name) => connection.enter(name)} />
      ) : now.at === "ended" ? (
        <Empty icon={DoorClosed} title="This door is closed">
          <p role="alert">{now.message}</p>
          {home}
        </Empty>
      ) : (
        <Empty icon={Hourglass} title="Finding the table…">
          <p role="status">{now.trouble && `${now.trouble} This page will keep trying.`}</p>
        </Empty>
      )}
    </Porch>
  );
}

interface InvitationProps {
  table: string;
  door: Door;
  problem?: string;
  onEnter: (name: string) => void;
}

function Invitation({ table, door, problem, onEnter }: InvitationProps) {
  const name = useSignal(recall("name", ""));
  const held = rememberedSeats().filter((each) => each.table === table && each.role === "player");

  function enter() {
    keep("name", name.value.trim());
    onEnter(name.value.trim());
  }

  return (
    <div class="panel invitation">
      <p class="eyebrow">Invitation · {gameName(door.game)}</p>
      <h1>{door.name}</h1>
      {held.map(({ key, seatName }) => (
        <Button key={key} variant="primary" size="large" onClick={() => go({ table, key })}>
          Return as {seatName}
        </Button>
      ))}
      <form class="stack" onSubmit={submits(enter)}>
        <Field label="Your name" help="What the others will call you." error={problem}>
          <input
            ref={focusOnce}
            required
            pattern=".*\S.*"
            maxLength={80}
            autocomplete="nickname"
            {...bind(name)}
          />
        </Field>
        <Button type="submit" variant={held.length ? "plain" : "primary"} size="large">
          {held.length ? "Take a new seat" : "Take a seat"}
        </Button>
      </form>
    </div>
  );
}

const focusOnce = (input: HTMLInputElement | null) => input?.focus();
