import { DoorClosed, Hourglass, KeyRound } from "lucide-preact";
import { type Connection, stage } from "../session/connection";
import { Table } from "../table/Table";
import { Empty } from "../ui";
import { Invitation, WaysBack } from "./lazy";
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
        <Invitation
          table={table}
          invitation={connection.key}
          {...now}
          onEnter={(name) => connection.enter(name)}
        />
      ) : now.at === "ended" ? (
        <Empty icon={DoorClosed} title="This door is closed">
          <p role="alert">{now.message}</p>
          <WaysBack table={table} deadKey={connection.key} />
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
