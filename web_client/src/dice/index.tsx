/** The inside of the popover that opens from the chat box. */
export function DiceTray(_: { onClose: () => void }) {
  return null;
}
