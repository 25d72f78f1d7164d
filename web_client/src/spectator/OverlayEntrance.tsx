import { useLayoutEffect } from "preact/hooks";
import { type Connection, stage } from "../session/connection";
import { Table } from "../table/Table";

const RETRY_MS = 5000;

/** The overlay is on air and nobody attends it. So it shows nothing but the table, and keeps trying. */
export function OverlayEntrance({ connection }: { connection: Connection | null }) {
  const now = stage.value;
  useLayoutEffect(() => {
    if (now.at !== "ended") return;
    document.title = `${now.message} · Untold Table`;
    const retry = setTimeout(() => connection?.enter(""), RETRY_MS);
    return () => clearTimeout(retry);
  }, [now, connection]);

  if (now.at === "table") return <Table />;
  return (
    <p class="sr-only" role="status">
      {now.at === "ended" ? now.message : "Finding the table…"}
    </p>
  );
}
