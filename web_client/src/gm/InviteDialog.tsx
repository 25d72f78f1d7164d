import { useSignal } from "@preact/signals";
import { Eye, RefreshCw } from "lucide-preact";
import { links, send, settingIsOn } from "../session/store";
import { DelayPicker } from "../spectator/delay";
import { Button, Confirm, Dialog, Empty, openDialog, Tabs } from "../ui";
import { Knocks } from "./Knocks";
import { ShareLink } from "./ShareLink";

const TABS = [
  { id: "player", label: "Players" },
  { id: "spectator", label: "Spectators" },
  { id: "stream", label: "Stream" },
] as const;

const WORDS = {
  player: {
    label: "Player invitation",
    about:
      "One link for the whole group. A new player types a name, and one who has played before chooses their seat for you to let them in.",
    renewal: "The old link lets nobody new in. Players who have a seat keep it.",
  },
  spectator: {
    label: "Spectator link",
    about: "Spectators see only what the whole table knows, and cannot speak or act.",
    renewal: "The old link stops working, and those who are watching are sent away.",
  },
  stream: {
    label: "Overlay link",
    about: "Add it to OBS as a Browser Source, 1920 by 1080. Its background is transparent.",
    renewal: "The overlay shares the spectators’ key, so both of the old links stop working.",
  },
};

export function InviteDialog({ onClose }: { onClose: () => void }) {
  const tab = useSignal<keyof typeof WORDS>("player");
  const role = tab.value === "player" ? "player" : "spectator";
  const { label, about, renewal } = WORDS[tab.value];
  const key = links.value?.[role];
  const spectating = settingIsOn("spectating");

  const renew = () =>
    openDialog((close) => (
      <Confirm
        title="Renew this link?"
        action="Renew"
        danger
        onConfirm={() => send({ type: "renew_invitation", role })}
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
      <Knocks />
      <Tabs
        label="Who to invite"
        tabs={TABS}
        current={tab.value}
        onChange={(id) => {
          tab.value = id;
        }}
      >
        {role === "spectator" && !spectating ? (
          <Empty icon={Eye} title="Spectating is off">
            <Button onClick={allow}>Allow spectators</Button>
          </Empty>
        ) : (
          key && (
            <div class="stack">
              <ShareLink label={label} linkKey={key} overlay={tab.value === "stream"}>
                {about}
              </ShareLink>
              {role === "spectator" && <DelayPicker />}
            </div>
          )
        )}
      </Tabs>
    </Dialog>
  );
}
