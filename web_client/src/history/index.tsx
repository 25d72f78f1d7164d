import { Dialog } from "../ui";

export function HistoryDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="History" onClose={onClose}>
      {null}
    </Dialog>
  );
}
