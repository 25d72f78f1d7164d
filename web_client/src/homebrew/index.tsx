import { Dialog } from "../ui";

export function HomebrewDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Homebrew" onClose={onClose}>
      {null}
    </Dialog>
  );
}
