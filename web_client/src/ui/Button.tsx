import { useSignal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ButtonHTMLAttributes, TargetedMouseEvent } from "preact";

export type Icon = LucideIcon;

export interface ButtonProps extends Omit<ButtonHTMLAttributes, "onClick" | "class" | "size"> {
  variant?: "plain" | "primary" | "quiet" | "danger";
  size?: "small" | "medium" | "large";
  icon?: Icon;
  class?: string;
  /** While a promise that this returns is unsettled, the button is busy and takes no clicks. */
  onClick?: (event: TargetedMouseEvent<HTMLButtonElement>) => unknown;
}

export function Button(props: ButtonProps) {
  const { variant = "plain", size = "medium", icon: Glyph, onClick, children, ...rest } = props;
  const busy = useSignal(false);

  async function click(event: TargetedMouseEvent<HTMLButtonElement>) {
    if (busy.value) return;
    const work = onClick?.(event);
    if (!(work instanceof Promise)) return;
    busy.value = true;
    await work.finally(() => {
      busy.value = false;
    });
  }

  return (
    <button
      type="button"
      aria-busy={busy.value || undefined}
      {...rest}
      class={`button button-${variant} button-${size} ${props.class ?? ""}`}
      onClick={click}
    >
      {Glyph && <Glyph aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: Icon; label: string }) {
  return (
    <Button
      variant="quiet"
      aria-label={label}
      title={label}
      {...rest}
      class={`button-icon ${rest.class ?? ""}`}
    />
  );
}
