import { useSignal } from "@preact/signals";
import { Eye, RefreshCw, Users } from "lucide-preact";
import { links, send, view } from "../session/store";
import { Button, Confirm, Dialog, Empty, openDialog, Tabs } from "../ui";
import { ShareLink } from "./ShareLink";

const TABS = [
  { id: "player", label: "Players", icon: Users },
  { id: "spectator", label: "Spectators", icon: Eye },
] as const;

const WORDS = {
  player: {
    label: "Player invitation",
    about: "One link for the whole group. Each player types a name and has a seat.",
    renewal: "The old link lets nobody new in. Players who have a seat keep it.",
  },
  spectator: {
    label: "Spectator link",
    about: "Spectators see only what the whole table knows, and cannot speak or act.",
    renewal: "The old link stops working, and those who are watching are sent away.",
  },
};

export function InviteDialog({ onClose }: { onClose: () => void }) {
  const role = useSignal<keyof typeof WORDS>("player");
  const { label, about, renewal } = WORDS[role.value];
  const key = links.value?.[role.value];
  const spectating = view.value.settings.some(({ id, value }) => id === "spectating" && value);

  const renew = () =>
    openDialog((close) => (
      <Confirm
        title="Renew this link?"
        action="Renew"
        danger
        onConfirm={() => send({ type: "renew_invitation", role: role.value })}
        onClose={close}
      >
        {renewal}
      </Confirm>
    ));
  const allow = () => send({ type: "change_settings", settings: { spectating: true } });

  return (
    <Dialog
      title="Invite"
      onClose={onClose}
      footer={
        <Button variant="quiet" icon={RefreshCw} onClick={renew}>
          Renew link
        </Button>
      }
    >
      <Tabs
        label="Who to invite"
        tabs={TABS}
        current={role.value}
        onChange={(id) => {
          role.value = id;
        }}
      >
        {role.value === "spectator" && !spectating ? (
          <Empty icon={Eye} title="Spectating is off">
            <Button onClick={allow}>Allow spectators</Button>
          </Empty>
        ) : (
          key && (
            <ShareLink label={label} linkKey={key}>
              {about}
            </ShareLink>
          )
        )}
      </Tabs>
    </Dialog>
  );
}
