import { Trash2, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { gameName } from "../games/registry";
import type { Listing } from "../protocol/frames.gen";
import { go } from "../session/route";
import type { RememberedSeat } from "../session/seats";
import { Confirm, Emblem, IconButton, openDialog } from "../ui";

const day = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export function HostedTable({ listing, onDelete }: { listing: Listing; onDelete: () => unknown }) {
  const { table, name, game, gm_key, problem, played_at_ms } = listing;
  const confirm = () =>
    openDialog((close) => (
      <Confirm
        title={`Delete ${name}?`}
        action="Delete for good"
        danger
        onConfirm={onDelete}
        onClose={close}
      >
        Its characters, maps, notes and whole history go with it, for everyone. This cannot be
        undone.
      </Confirm>
    ));
  const detail = problem ?? `${gameName(game)} · GM · ${day.format(played_at_ms)}`;
  return (
    <Row name={name} detail={detail} link={gm_key ? { table, key: gm_key } : null}>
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
