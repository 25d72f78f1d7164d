import { useSignal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ButtonHTMLAttributes, TargetedMouseEvent } from "preact";
import { actingIn } from "./faults";

export type Icon = LucideIcon;

export interface ButtonProps extends Omit<ButtonHTMLAttributes, "onClick" | "class" | "size"> {
  variant?: "plain" | "primary" | "quiet" | "danger";
  size?: "small" | "medium" | "large";
  icon?: Icon;
  class?: string;
  /** It acts on its form's fields without submitting, so they must be right first. */
  checks?: boolean;
  /** While a promise that this returns is unsettled, the button is busy and takes no clicks. */
  onClick?: (event: TargetedMouseEvent<HTMLButtonElement>) => unknown;
}

export function Button(props: ButtonProps) {
  const {
    variant = "plain",
    size = "medium",
    icon: Glyph,
    checks,
    onClick,
    children,
    ...rest
  } = props;
  const busy = useSignal(false);

  async function click(event: TargetedMouseEvent<HTMLButtonElement>) {
    const { form } = event.currentTarget;
    if (busy.value || (checks && !form?.reportValidity())) return;
    const work = actingIn(form, () => onClick?.(event));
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
