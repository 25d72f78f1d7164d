import { useSignal } from "@preact/signals";
import {
  Crown,
  Eye,
  KeyRound,
  Link,
  MessageCircle,
  Pencil,
  UserMinus,
  UserPlus,
} from "lucide-preact";
import { whisperTo } from "../feed/Chat";
import { openInvite } from "../gm/lazy";
import { ShareLink } from "../gm/ShareLink";
import { viewAs } from "../gm/ViewAs";
import type { SeatView } from "../protocol/views.gen";
import { throughTunnel } from "../session/route";
import { access, canAct, isGm, links, presence, seat, send, view } from "../session/store";
import {
  Badge,
  Button,
  Checkbox,
  Confirm,
  Dialog,
  Emblem,
  Menu,
  type MenuItem,
  openDialog,
} from "../ui";
import { focusIn } from "./panes";
import { askForName } from "./questions";

const KNOWS_LINKS =
  "They may have copied the other players’ links, so replace those if you do not trust them.";

export function PeopleDialog({ onClose }: { onClose: () => void }) {
  const watching = presence.value?.spectators ?? 0;
  const viewAsPublic = () => {
    onClose();
    viewAs(null);
  };
  const footer = isGm.value && (
    <>
      <Button icon={Eye} onClick={viewAsPublic}>
        View as a spectator
      </Button>
      <Button variant="primary" icon={UserPlus} onClick={openInvite}>
        Invite
      </Button>
    </>
  );
  return (
    <Dialog title="People" onClose={onClose} footer={footer}>
      <ul class="listing">
        {Object.entries(view.value.seats).map(([id, person], index) => (
          <Person key={id} id={id} person={person} founder={index === 0} leave={onClose} />
        ))}
      </ul>
      {watching > 0 && (
        <p class="muted small">
          <Eye aria-hidden /> {watching} watching
        </p>
      )}
    </Dialog>
  );
}

interface PersonProps {
  id: string;
  person: SeatView;
  /** The seat that opened the table, which stays a GM's. */
  founder: boolean;
  leave: () => void;
}

function Person(props: PersonProps) {
  const { id, person } = props;
  const here = presence.value?.seats.includes(id);
  const plays = Object.values(view.value.characters)
    .filter(({ owner, lent_to }) => owner === id || lent_to === id)
    .map(({ name }) => name);
  const part = person.role === "gm" ? "Game master" : plays.join(", ") || "No character yet";
  return (
    <li aria-label={person.name}>
      <Emblem name={person.name} tone={person.role === "gm" ? "accent" : "party"} />
      <div class="grow">
        <strong>
          <bdi>{person.name}</bdi>
        </strong>
        {id === seat.value && " (you)"}
        <p class="muted small">{part}</p>
      </div>
      {presence.value && <Badge tone={here ? "good" : "muted"}>{here ? "Here" : "Away"}</Badge>}
      <Menu label={`${person.name}: seat menu`} items={canAct.value ? seatMenu(props) : []} />
    </li>
  );
}

const confirm = (title: string, action: string, warning: string, run: () => unknown) => () =>
  openDialog((close) => (
    <Confirm title={title} action={action} danger onConfirm={run} onClose={close}>
      {warning}
    </Confirm>
  ));

function seatMenu(props: PersonProps): (MenuItem | false)[] {
  const {
    id,
    person: { name, role },
    leave,
  } = props;
  const me = id === seat.value;
  const whisper = () => {
    leave();
    whisperTo(id);
    focusIn("feed", "#chat-box");
  };
  const look = () => {
    leave();
    viewAs(id);
  };
  const reissue = async () => {
    if ((await send({ type: "reissue_seat", seat: id })).type === "done") showLink(id, name);
  };
  const rename = () =>
    askForName({
      title: `Rename ${name}`,
      value: name,
      save: (name) => send({ type: "rename_seat", seat: id, name }),
    });
  return [
    !me && { label: "Whisper", icon: MessageCircle, onSelect: whisper },
    isGm.value && role === "player" && { label: "View as", icon: Eye, onSelect: look },
    (me || isGm.value) && { label: "Rename", icon: Pencil, onSelect: rename },
    (me || links.value?.seats[id] !== undefined) && {
      label: "Link to this seat",
      icon: Link,
      onSelect: () => showLink(id, name),
    },
    isGm.value &&
      (me || !props.founder) && {
        label: me ? "Replace my link" : "Replace their link",
        icon: KeyRound,
        onSelect: confirm(
          me ? "Replace your link?" : `Replace ${name}’s link?`,
          "Replace link",
          `The old link stops working on every ${me ? "other " : ""}device. The seat and its characters are kept.`,
          reissue,
        ),
      },
    ...(isGm.value && !me && !props.founder ? keeperMenu(props) : []),
  ];
}

function keeperMenu({ id, person: { name, role } }: PersonProps): (MenuItem | false)[] {
  const setRole = (role: string) => () => send({ type: "set_role", seat: id, role });
  const promote = confirm(
    `Make ${name} a co-GM?`,
    "Make co-GM",
    "They will see every secret and whisper, and can do all that you can.",
    setRole("gm"),
  );
  const demote = confirm(
    `Make ${name} a player?`,
    "Make a player",
    `They will no longer see your secrets. ${KNOWS_LINKS}`,
    setRole("player"),
  );
  return [
    {
      label: role === "gm" ? "Make a player" : "Make co-GM",
      icon: Crown,
      onSelect: role === "gm" ? demote : promote,
    },
    {
      label: "Remove from the table",
      icon: UserMinus,
      danger: true,
      divided: true,
      onSelect: () =>
        openDialog((close) => <Removal id={id} person={{ name, role }} onClose={close} />),
    },
  ];
}

function Removal({ id, person, onClose }: { id: string; person: SeatView; onClose: () => void }) {
  const too = useSignal(false);
  const owned = Object.values(view.value.characters).filter(({ owner }) => owner === id);
  const remove = () => send({ type: "remove_seat", seat: id, with_characters: too.value });
  return (
    <Confirm
      title={`Remove ${person.name}?`}
      action="Remove"
      danger
      onConfirm={remove}
      onClose={onClose}
    >
      <div class="stack">
        <p>
          Their link stops working. Renew the invitation too if they should not come back.{" "}
          {person.role === "gm" && KNOWS_LINKS}
        </p>
        {owned.length > 0 && (
          <Checkbox
            label={`Also remove ${owned.length > 1 ? `their ${owned.length} characters` : owned[0]?.name}`}
            help="Otherwise their characters stay with you."
            checked={too.value}
            onChange={(on) => {
              too.value = on;
            }}
          />
        )}
      </div>
    </Confirm>
  );
}

function showLink(id: string, name: string) {
  openDialog((close) => <SeatLink id={id} name={name} onClose={close} />);
}

export function OwnLinkDialog({ onClose }: { onClose: () => void }) {
  const id = seat.value ?? "";
  return <SeatLink id={id} name={view.value.seats[id]?.name ?? ""} onClose={onClose} />;
}

function SeatLink({ id, name, onClose }: { id: string; name: string; onClose: () => void }) {
  const key = id === seat.value ? access.value?.key : links.value?.seats[id];
  return (
    <Dialog title={`${name}’s seat`} onClose={onClose}>
      {key && (
        <ShareLink label="Seat link" linkKey={key}>
          Whoever opens this sits down as {name}, on any device. Keep it private.
          {throughTunnel() &&
            " It lasts as long as this address. After that, choose the seat from the new invitation."}
        </ShareLink>
      )}
    </Dialog>
  );
}
