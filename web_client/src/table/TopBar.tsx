import {
  Bell,
  BellOff,
  BellRing,
  BookOpen,
  Clock,
  Dices,
  FlaskConical,
  Hand,
  History,
  House,
  Keyboard,
  Link,
  Menu as MenuIcon,
  Moon,
  Settings,
  Sun,
  UserPlus,
  Users,
} from "lucide-preact";
import { gameName } from "../games/registry";
import { openInvite, openSettings, openTime } from "../gm/lazy";
import { UndoButtons } from "../gm/Undo";
import { openHistory } from "../history/lazy";
import { openHomebrew } from "../homebrew/lazy";
import { notificationsOn, switchNotifications } from "../session/notifications";
import { isDark, prefersRealDice, soundOn, switchTheme } from "../session/preferences";
import {
  canAct,
  isGm,
  lens,
  mayEnterDice,
  presence,
  role,
  seat,
  send,
  view,
} from "../session/store";
import { openTryFight } from "../tactics/lazy";
import { Button, Emblem, Menu, toast } from "../ui";
import { clockFace } from "./clock";
import { chime } from "./cues";
import { openOwnLink, openPeople } from "./lazy";
import { narrow } from "./panes";
import { openShortcuts } from "./shortcuts";

const FACES_SHOWN = 4;

export function TopBar() {
  const { name, game, seats, clock_s } = view.value;
  const me = seats[seat.value ?? ""]?.name;
  const who = { gm: "GM", player: me, spectator: "Watching" }[role.value];
  const running = isGm.value && !lens.value;
  const time = clockFace(clock_s);
  return (
    <header class="top-bar">
      <a class="brand-mark" href="./" title="Your tables">
        <span class="sr-only">Your tables</span>
      </a>
      <div class="top-title">
        <h1>{name}</h1>
        <p>
          {narrow.value ? time : gameName(game)} · {who}
        </p>
      </div>
      {!narrow.value &&
        (running ? (
          <Button variant="quiet" icon={Clock} title="Advance time" onClick={openTime}>
            {time}
          </Button>
        ) : (
          <p class="top-clock">
            <Clock aria-hidden /> {time}
          </p>
        ))}
      <span class="grow" />
      {running && <UndoButtons />}
      {!narrow.value && <Connected />}
      {running && !narrow.value && (
        <Button icon={UserPlus} onClick={openInvite}>
          Invite
        </Button>
      )}
      <TableMenu running={running} />
    </header>
  );
}

function Connected() {
  const { seats } = view.value;
  if (!presence.value || lens.value) return null;
  const here = Object.entries(seats)
    .filter(([id]) => presence.value?.seats.includes(id))
    .map(([id, each]) => ({ id, ...each }));
  const watching = presence.value.spectators;
  const summary = `${here.length} here${watching ? `, ${watching} watching` : ""}`;
  return (
    <Button
      variant="quiet"
      aria-label={`People: ${summary}`}
      title={here.map(({ name }) => name).join(", ")}
      onClick={openPeople}
    >
      <span class="faces">
        {here.slice(0, FACES_SHOWN).map(({ id, name, role }) => (
          <Emblem key={id} name={name} tone={role === "gm" ? "accent" : "party"} />
        ))}
      </span>
      {summary}
    </Button>
  );
}

function TableMenu({ running }: { running: boolean }) {
  const asking = role.value === "player" && canAct.value;
  return (
    <Menu
      label="Table menu"
      icon={MenuIcon}
      items={[
        running && narrow.value && { label: "Invite", icon: UserPlus, onSelect: openInvite },
        asking && { label: "Ask for an undo", icon: Hand, onSelect: askForUndo },
        !lens.value && { label: "People", icon: Users, onSelect: openPeople },
        asking && { label: "My seat’s link", icon: Link, onSelect: openOwnLink },
        running && { label: "Advance time", icon: Clock, onSelect: openTime },
        running && { label: "Homebrew", icon: BookOpen, onSelect: openHomebrew },
        running && { label: "Try a fight", icon: FlaskConical, onSelect: () => openTryFight() },
        { label: "History", icon: History, onSelect: openHistory },
        running && { label: "Table settings", icon: Settings, onSelect: openSettings },
        {
          label: isDark() ? "Light theme" : "Dark theme",
          icon: isDark() ? Sun : Moon,
          divided: true,
          onSelect: switchTheme,
        },
        role.value !== "spectator" && {
          label: soundOn.value ? "Stop chiming" : "Chime when I am up",
          icon: soundOn.value ? BellOff : Bell,
          onSelect: switchSound,
        },
        role.value !== "spectator" && {
          label: notificationsOn.value ? "Stop notifying" : "Notify me when I am up",
          icon: notificationsOn.value ? BellOff : BellRing,
          onSelect: switchNotifications,
        },
        role.value !== "spectator" &&
          mayEnterDice.value && {
            label: prefersRealDice.value ? "Let the table roll" : "Roll real dice",
            icon: Dices,
            onSelect: switchDice,
          },
        { label: "Keyboard shortcuts", icon: Keyboard, onSelect: openShortcuts },
        { label: "Your tables", icon: House, divided: true, onSelect: () => location.assign("./") },
      ]}
    />
  );
}

async function askForUndo() {
  if ((await send({ type: "ask_undo" })).type === "done") toast("The GM has been asked.", "good");
}

function switchSound() {
  soundOn.value = !soundOn.value;
  if (soundOn.value) chime();
}

function switchDice() {
  prefersRealDice.value = !prefersRealDice.value;
  toast(
    prefersRealDice.value ? "Moves will ask for the faces you rolled." : "The table rolls for you.",
  );
}
