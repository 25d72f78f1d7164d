import { useSignal } from "@preact/signals";
import { Ellipsis } from "lucide-preact";
import type { ComponentChildren, TargetedKeyboardEvent } from "preact";
import { useRef } from "preact/hooks";
import { Button, type ButtonProps, type Icon, IconButton } from "./Button";
import { Popover } from "./Popover";
import { focusByArrow } from "./roving";

export interface MenuItem {
  label: string;
  icon?: Icon;
  danger?: boolean;
  disabled?: boolean;
  /** Draws a line above this item. */
  divided?: boolean;
  onSelect: () => unknown;
}

interface Props extends Pick<ButtonProps, "icon" | "variant" | "size" | "disabled"> {
  label: string;
  /** Falsy entries are left out, so an item can be written `allowed && {...}`. */
  items: readonly (MenuItem | false | null | undefined)[];
  /** Words for the button. Without them it is an icon. */
  children?: ComponentChildren;
}

export function Menu({ label, items, children, icon, ...look }: Props) {
  const anchor = useRef<HTMLButtonElement>(null);
  const open = useSignal(false);
  const entries = items.filter((item) => !!item);
  if (entries.length === 0) return null;

  const close = () => {
    open.value = false;
  };
  const opener = {
    ...look,
    ref: anchor,
    "aria-haspopup": "menu",
    "aria-expanded": open.value,
    onClick: () => {
      open.value = !open.value;
    },
  } as const;

  function select(item: MenuItem) {
    anchor.current?.focus(); // a dialog that opens next returns the focus to here
    close();
    item.onSelect();
  }

  function move(event: TargetedKeyboardEvent<HTMLElement>) {
    if (event.key === "Tab") close();
    else focusByArrow(event, "ArrowUp", "ArrowDown");
  }

  return (
    <>
      {children ? (
        <Button icon={icon} {...opener}>
          {children}
        </Button>
      ) : (
        <IconButton icon={icon ?? Ellipsis} label={label} {...opener} />
      )}
      {open.value && (
        <Popover anchor={anchor} role="menu" label={label} placement="bottom-end" onClose={close}>
          {entries.map((item) => (
            <button
              key={item.label}
              type="button"
              role="menuitem"
              class={item.divided ? "menu-item menu-item-divided" : "menu-item"}
              data-tone={item.danger ? "danger" : undefined}
              disabled={item.disabled}
              onClick={() => select(item)}
              onKeyDown={move}
            >
              {item.icon && <item.icon aria-hidden />}
              {item.label}
            </button>
          ))}
        </Popover>
      )}
    </>
  );
}
