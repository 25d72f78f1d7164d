import { Globe, X } from "lucide-preact";
import { preference } from "../session/preferences";
import { links } from "../session/store";
import { Button, IconButton, openDialog } from "../ui";
import { InviteDialog } from "./InviteDialog";
import { Knocks } from "./Knocks";
import { HEADLINES } from "./Sharing";

const seenAddress = preference("seen-address", "");

/** What a GM must know of those who are not in the room: who knocks, and who is shut out. */
export function RemoteBanners() {
  return (
    <>
      <TunnelNews />
      <Knocks />
    </>
  );
}

function TunnelNews() {
  const { state = "off", url, moved, problem } = links.value?.sharing ?? {};
  if (!problem && !(moved && url !== seenAddress.value)) return null;
  const seen = () => {
    seenAddress.value = url ?? "";
  };
  const invite = () => {
    seen();
    openDialog((close) => <InviteDialog onClose={close} />);
  };
  return (
    <p class="banner" data-tone={problem ? "danger" : "accent"} role="status">
      <Globe aria-hidden />
      <span>
        {problem ? HEADLINES[state] : "The table’s address has changed. Send the invitation again."}
      </span>
      <Button size="small" onClick={invite}>
        {problem ? "See why" : "Show the new link"}
      </Button>
      {!problem && <IconButton icon={X} size="small" label="Dismiss" onClick={seen} />}
    </p>
  );
}
