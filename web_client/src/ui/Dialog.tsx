import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { type ComponentChildren, Fragment } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Announcements } from "./announce";
import "./back";
import { Button, IconButton } from "./Button";
import { Call } from "./Call";
import { openModals } from "./layers";
import { Toasts } from "./toasts";

interface Props {
  title: string;
  onClose: () => void;
  size?: "small" | "medium" | "large";
  /** Buttons that stay in sight below the scrolling body. */
  footer?: ComponentChildren;
  children: ComponentChildren;
}

/** A modal dialog, open while it is rendered. Give `autofocus` to the field that comes first. */
export function Dialog({ title, onClose, size = "medium", footer, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();

  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    openModals.value = [...openModals.peek(), id];
    return () => {
      dialog?.close();
      openModals.value = openModals.peek().filter((other) => other !== id);
    };
  }, [id]);

  function cancel(event: Event) {
    if (event.target !== ref.current) return; // a file picker's cancel bubbles up to here
    event.preventDefault();
    onClose();
  }

  return (
    <dialog ref={ref} class={`dialog dialog-${size}`} aria-labelledby={id} onCancel={cancel}>
      <div class="dialog-head">
        <h2 id={id}>{title}</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </div>
      <div class="dialog-body">{children}</div>
      {footer && <div class="dialog-foot">{footer}</div>}
      <Call layer={id} />
      <Toasts layer={id} />
      <Announcements layer={id} />
    </dialog>
  );
}

interface ConfirmProps {
  title: string;
  /** The words on the button, such as "Remove Wren". */
  action: string;
  danger?: boolean;
  onConfirm: () => unknown;
  onClose: () => void;
  children: ComponentChildren;
}

export function Confirm({ title, action, danger, onConfirm, onClose, children }: ConfirmProps) {
  async function confirm() {
    await onConfirm();
    onClose();
  }
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant={danger ? "danger" : "primary"} onClick={confirm} autofocus={!danger}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} size="small" onClose={onClose} footer={footer}>
      {children}
    </Dialog>
  );
}

type Draw = (close: () => void) => ComponentChildren;
const opened = signal<readonly { key: number; draw: Draw }[]>([]);
let openedSoFar = 0;

/** Opens a dialog from anywhere, such as a menu item. It outlives whatever opened it. */
export function openDialog(draw: Draw): void {
  opened.value = [...opened.value, { key: openedSoFar++, draw }];
}

export function closeDialogs(): void {
  opened.value = [];
}

export function DialogHost() {
  const close = (key: number) => {
    opened.value = opened.value.filter((each) => each.key !== key);
  };
  useLayoutEffect(() => closeDialogs, []);
  return (
    <>
      {opened.value.map(({ key, draw }) => (
        <Fragment key={key}>{draw(() => close(key))}</Fragment>
      ))}
    </>
  );
}
