import { useSignal } from "@preact/signals";
import { CircleAlert, Mail } from "lucide-preact";
import { useEffect, useReducer } from "preact/hooks";
import { ImportForm } from "../archive/lazy";
import type { Imported } from "../protocol/files.gen";
import type { Created, Listing } from "../protocol/frames.gen";
import { keep } from "../session/preferences";
import { go } from "../session/route";
import { forgetSeats } from "../session/seats";
import { Button, bind, DialogHost, Field, Notice, submits, toast } from "../ui";
import { NewTable } from "./NewTable";
import { Porch } from "./Porch";
import { request } from "./request";
import { useHeldSeats } from "./returning";
import { HostedTable, RememberedTable } from "./TableRows";

export function Home({ hostKey }: { hostKey: string | null }) {
  const host = useSignal<{ key: string; tables: Listing[] } | null>(null);
  const checking = useSignal(hostKey !== null);
  const problem = useSignal<string | null>(null);
  const seats = useHeldSeats();
  const [, redraw] = useReducer((count: number, _: null) => count + 1, 0);

  async function signIn(key: string) {
    const reply = await request({ type: "list_tables", host_key: key }, "tables");
    checking.value = false;
    problem.value = reply.type === "error" ? reply.message : null;
    if (reply.type === "error") return;
    keep("host-key", key);
    host.value = { key, tables: reply.tables };
  }

  const forget: typeof forgetSeats = (unwanted) => {
    forgetSeats(unwanted);
    redraw(null);
  };

  async function remove(key: string, table: string) {
    const reply = await request({ type: "delete_table", host_key: key, table }, "tables");
    if (reply.type === "error") return toast(reply.message, "danger");
    host.value = { key, tables: reply.tables };
    forget((seat) => seat.table === table);
  }

  async function rename(key: string, table: string, name: string) {
    const reply = await request({ type: "rename_table", host_key: key, table, name }, "tables");
    if (reply.type === "error") toast(reply.message, "danger");
    else host.value = { key, tables: reply.tables };
    return { type: reply.type === "error" ? "refused" : "done" };
  }

  /** A copy beside its original is named as one, so that the wrong one is not deleted later. */
  async function openImported(key: string, imported: Imported) {
    if (host.value?.tables.some(({ name }) => name === imported.name)) {
      await rename(key, imported.table, `${[...imported.name].slice(0, 69).join("")} (imported)`);
    }
    open(imported);
  }

  useEffect(() => {
    if (hostKey) signIn(hostKey);
  }, [hostKey]);

  if (checking.value) return <Porch wide>{null}</Porch>;
  const { key, tables = [] } = host.value ?? {};
  const others = seats.filter((seat) => !tables.some((each) => each.gm_key === seat.key));
  return (
    <Porch wide>
      <div class="home-hero">
        <h1>Gather round.</h1>
        <p class="muted">
          The table keeps the rules, the dice and the secrets. You tell the story.
        </p>
      </div>
      <div class="home-columns">
        <section class="stack" aria-labelledby="your-tables">
          <h2 id="your-tables">Your tables</h2>
          {tables.length + others.length === 0 && (
            <Notice tone="accent" icon={Mail}>
              {key
                ? "None yet. Name one, pick its game, and you will get a link for your players."
                : "None yet. Open the invitation that your GM sent, and it will be remembered here."}
            </Notice>
          )}
          <ul class="table-rows">
            {key &&
              tables.map((each) => (
                <HostedTable
                  key={each.table}
                  listing={each}
                  twin={tables.some((other) => other !== each && other.name === each.name)}
                  onRename={(name) => rename(key, each.table, name)}
                  onDelete={() => remove(key, each.table)}
                />
              ))}
            {others.map((seat) => (
              <RememberedTable
                key={seat.key}
                seat={seat}
                onForget={() => forget((each) => each.key === seat.key)}
              />
            ))}
          </ul>
        </section>
        {key ? (
          <div class="stack">
            <NewTable hostKey={key} onCreated={open} />
            <ImportForm hostKey={key} onImported={(imported) => openImported(key, imported)} />
          </div>
        ) : (
          <HostSignIn problem={problem.value} onSubmit={signIn} />
        )}
      </div>
      <DialogHost />
    </Porch>
  );
}

const open = ({ table, keys }: Created) => go({ table, key: keys.gm });

function HostSignIn(props: { problem: string | null; onSubmit: (key: string) => unknown }) {
  const typed = useSignal("");
  const key = () => new URLSearchParams(typed.value.split("#")[1]).get("host") ?? typed.value;
  return (
    <form class="panel stack" onSubmit={submits(() => props.onSubmit(key().trim()))}>
      <h2>Run a game</h2>
      <Field label="Host key" help="Open the link that the server printed, or paste it here.">
        <input type="password" required autocomplete="off" {...bind(typed)} />
      </Field>
      {props.problem && (
        <Notice tone="danger" icon={CircleAlert}>
          <p role="alert">{props.problem}</p>
        </Notice>
      )}
      <Button type="submit">Continue as host</Button>
    </form>
  );
}
