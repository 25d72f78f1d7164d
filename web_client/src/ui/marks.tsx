import type { ComponentChildren } from "preact";
import type { Side } from "../protocol/base.gen";
import type { Icon } from "./Button";

export type Tone = "accent" | "danger" | "good" | "info" | "secret" | "muted" | Side;

interface Toned {
  tone?: Tone;
  icon?: Icon;
  children: ComponentChildren;
}

export function Badge({ tone = "muted", icon: Glyph, children }: Toned) {
  return (
    <span class="badge" data-tone={tone}>
      {Glyph && <Glyph aria-hidden />}
      {children}
    </span>
  );
}

/** A boxed remark or warning. */
export function Notice({ tone = "info", icon: Glyph, children }: Toned) {
  return (
    <div class="notice" data-tone={tone}>
      {Glyph && <Glyph aria-hidden />}
      <div class="grow">{children}</div>
    </div>
  );
}

/** What stands where there is nothing yet. The children say what to do next. */
export function Empty({ icon: Glyph, title, children }: Omit<Toned, "tone"> & { title: string }) {
  return (
    <div class="empty">
      {Glyph && <Glyph aria-hidden />}
      <p class="empty-title">{title}</p>
      {children}
    </div>
  );
}

/** A name's initials on a disc, or the picture at that address. */
export function Emblem(props: { name: string; tone?: Tone; picture?: string }) {
  const { name, tone = "muted", picture } = props;
  if (picture) return <img class="emblem" data-tone={tone} src={picture} alt="" />;
  const words = name
    .trim()
    .replace(/^(the|an?) /i, "")
    .split(/\s+/)
    .slice(0, 2);
  const initials = words
    .map((word) => [...word][0])
    .join("")
    .toUpperCase();
  return <span class="emblem" data-tone={tone} data-initials={initials} aria-hidden />;
}

const MOST_PIPS = 12;

interface Gauge {
  label: string;
  max: number;
  tone?: Tone;
}

export function Pips({ label, value, max, tone = "accent" }: Gauge & { value: number }) {
  const count = Math.max(value, max);
  return (
    <span class="pips" role="img" aria-label={`${label}: ${value} of ${max}`} data-tone={tone}>
      {count > MOST_PIPS
        ? `${value} / ${max}`
        : Array.from({ length: count }, (_, index) => (
            <span key={index} class={index < value ? "pip pip-full" : "pip"} />
          ))}
    </span>
  );
}

interface Segment {
  label: string;
  value: number;
  tone: Tone;
  /** Striped, so that it differs by more than its colour. */
  hatched?: boolean;
}

/** A bar of one `value`, or split into `segments`. */
export function Meter(props: Gauge & ({ value: number } | { segments: readonly Segment[] })) {
  const { label, max, tone = "good" } = props;
  const segments: readonly Segment[] =
    "segments" in props ? props.segments : [{ label: "", value: props.value, tone }];
  const amounts = segments.map((each) => `${each.value} ${each.label}`.trim()).join(", ");
  return (
    <span class="meter" role="img" aria-label={`${label}: ${amounts} of ${max}`}>
      {segments.map((each) => (
        <span
          key={each.label}
          class={each.hatched ? "meter-part meter-hatched" : "meter-part"}
          data-tone={each.tone}
          style={{ width: `${(100 * Math.max(each.value, 0)) / Math.max(max, 1)}%` }}
        />
      ))}
    </span>
  );
}
