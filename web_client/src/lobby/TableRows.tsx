import { Pencil, Trash2, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { gameName } from "../games/registry";
import type { Listing } from "../protocol/frames.gen";
import { go } from "../session/route";
import type { RememberedSeat } from "../session/seats";
import { askForName } from "../table/questions";
import { Confirm, Emblem, IconButton, openDialog } from "../ui";

const day = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

const NOUNS: Record<string, string> = {
  seats: "seat",
  characters: "character",
  maps: "map",
  notes: "note",
};

interface HostedProps {
  listing: Listing;
  /** Another table has its name, as a copy imported from the command line does. */
  twin: boolean;
  onRename: (name: string) => Promise<{ type: string }>;
  onDelete: () => unknown;
}

export function HostedTable({ listing, twin, onRename, onDelete }: HostedProps) {
  const { table, game, gm_key, problem, played_at_ms, holds = {} } = listing;
  const name = twin ? `${listing.name} (${table.slice(0, 4)})` : listing.name;
  const contents = Object.entries(NOUNS)
    .filter(([many]) => holds[many])
    .map(([many, one]) => `${holds[many]} ${holds[many] === 1 ? one : many}`);
  const played = day.format(played_at_ms);
  const confirm = () =>
    openDialog((close) => (
      <Confirm
        title={`Delete ${name}?`}
        action="Delete for good"
        danger
        onConfirm={onDelete}
        onClose={close}
      >
        {problem
          ? "This destroys all that it holds, for everyone."
          : `This destroys ${contents.join(", ")} and its whole history, for everyone. It was last played on ${played}.`}{" "}
        It cannot be undone.
      </Confirm>
    ));
  const rename = () => askForName({ title: `Rename ${name}`, value: listing.name, save: onRename });
  const detail = problem ?? [gameName(game), ...contents.slice(0, 2), played].join(" · ");
  return (
    <Row name={name} detail={detail} link={gm_key ? { table, key: gm_key } : null}>
      {!problem && <IconButton icon={Pencil} label={`Rename ${name}`} onClick={rename} />}
      <IconButton icon={Trash2} label={`Delete ${name}`} onClick={confirm} />
    </Row>
  );
}

export function RememberedTable({
  seat,
  onForget,
}: {
  seat: RememberedSeat;
  onForget: () => void;
}) {
  const { table, key, tableName, game, role, seatName, seenAtMs } = seat;
  const who = { gm: "GM", player: `Playing as ${seatName}`, spectator: "Watching" }[role];
  const confirm = () =>
    openDialog((close) => (
      <Confirm
        title={`Forget ${tableName}?`}
        action="Forget it"
        danger
        onConfirm={onForget}
        onClose={close}
      >
        The table carries on, but this browser will need a link to get back in.
      </Confirm>
    ));
  return (
    <Row
      name={tableName}
      detail={`${gameName(game)} · ${who} · ${day.format(seenAtMs)}`}
      link={{ table, key }}
    >
      <IconButton icon={X} label={`Forget ${tableName}`} onClick={confirm} />
    </Row>
  );
}

interface RowProps {
  name: string;
  detail: string;
  link: { table: string; key: string } | null;
  children: ComponentChildren;
}

function Row({ name, detail, link, children }: RowProps) {
  return (
    <li class="table-row">
      <button type="button" disabled={!link} onClick={() => link && go(link)}>
        <Emblem name={name} tone="accent" />
        <span class="grow">
          <strong>{name}</strong>
          <span class="muted small">{detail}</span>
        </span>
      </button>
      {children}
    </li>
  );
}
