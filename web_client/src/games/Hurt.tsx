import { Badge } from "../ui";
import type { Health } from "./game";

type Look = "hurt" | "badly_hurt" | null | undefined;

const LOOKS = {
  hurt: { words: "Hurt", share: 0.75, rough: true },
  badly_hurt: { words: "Badly hurt", share: 0.3, rough: true },
};

export function HurtBadge({ look }: { look: Look }) {
  return look ? <Badge tone="danger">{LOOKS[look].words}</Badge> : null;
}

/** By the numbers where this viewer has them, or else by how the character looks. */
export function healthOf(
  unit: string,
  left: number | null | undefined,
  full: number | null | undefined,
  look: Look,
): Health | undefined {
  if (left == null || !full) return look ? LOOKS[look] : undefined;
  return { share: left / full, words: `${left} of ${full} ${unit}` };
}
