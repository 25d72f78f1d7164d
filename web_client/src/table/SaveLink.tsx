import { useSignal } from "@preact/signals";
import { Link, X } from "lucide-preact";
import { keep, recall } from "../session/preferences";
import { access } from "../session/store";
import { Button, IconButton } from "../ui";
import { openOwnLink } from "./lazy";

/** A browser forgets its seats: Safari does after seven days away. */
export function SaveLink() {
  const offer = `link-offered.${access.value?.table}`;
  const taken = useSignal(recall(offer, false));
  if (taken.value) return null;
  const close = () => {
    keep(offer, true);
    taken.value = true;
  };
  const show = () => {
    close();
    openOwnLink();
  };
  return (
    <p class="row">
      <Button size="small" icon={Link} onClick={show}>
        Save your seat’s link
      </Button>
      <IconButton icon={X} size="small" label="Not now" onClick={close} />
    </p>
  );
}
