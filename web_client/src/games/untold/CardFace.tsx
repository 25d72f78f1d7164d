import "./cards.css";
import {
  Anchor,
  Crown,
  Droplets,
  Flame,
  Gem,
  HeartPulse,
  Shield,
  Skull,
  Sparkles,
  Swords,
  TrendingUp,
  User,
  Wind,
} from "lucide-preact";
import type { ComponentChildren } from "preact";
import { portraitUrl } from "../../map/addresses";
import type { Card, CardKind, PowerType } from "../../protocol/untold/pack.gen";
import type { Icon, Tone } from "../../ui";
import { untold } from "./table";
import { barOf, typeOf } from "./words";

const SUITS: Record<CardKind | PowerType, [Icon, Tone]> = {
  race: [User, "accent"],
  minion: [Skull, "accent"],
  aspect: [Gem, "accent"],
  power: [Sparkles, "info"],
  bane: [Anchor, "danger"],
  aid: [Sparkles, "good"],
  aegis: [Shield, "info"],
  augmenting: [TrendingUp, "good"],
  condition: [Anchor, "secret"],
  damaging: [Swords, "danger"],
  dominion: [Crown, "secret"],
  draining: [Droplets, "secret"],
  healing: [HeartPulse, "good"],
  transition: [Wind, "info"],
};

interface Props {
  card: Card;
  /** What it does, in the server's words. */
  rule?: string;
  /** Leaves the flavour text out. */
  compact?: boolean;
  state?: "chosen" | "idle";
  /** Drawn at its foot. */
  children?: ComponentChildren;
}

export function CardFace({ card, rule, compact, state, children }: Props) {
  const { kind = "power", power, up, hot, text } = card;
  const [Suit, tone] = SUITS[kind === "power" && power ? power : kind] ?? SUITS.power;
  return (
    <fieldset class="untold-card" data-tone={tone} data-state={state} aria-label={card.name}>
      <div class="untold-card-head">
        <span class="untold-card-name">{card.name}</span>
        {!!up && (
          <span class="untold-card-cost">
            {up}
            <small> UP</small>
          </span>
        )}
      </div>
      <div class="untold-card-art" data-compact={compact || undefined}>
        {card.picture ? (
          <img src={portraitUrl(card.picture)} alt="" loading="lazy" />
        ) : (
          <Suit aria-hidden />
        )}
        {hot && (
          <span class="untold-card-hot">
            <Flame aria-hidden /> Hot Swap
          </span>
        )}
      </div>
      <p class="untold-card-bar">{barOf(card).join(" · ")}</p>
      <div class="untold-card-text" title={compact && rule ? text : undefined}>
        <p>
          <strong>{typeOf(card)}.</strong> {rule}
        </p>
        {text && !(compact && rule) && <p class="untold-card-flavour">{text}</p>}
      </div>
      {children && <div class="untold-card-foot">{children}</div>}
    </fieldset>
  );
}

/** One of the cards that this viewer knows of. */
export function KnownCard({ id, ...rest }: { id: string } & Omit<Props, "card" | "rule">) {
  const { cards, says } = untold();
  const card = cards[id];
  return card ? <CardFace card={card} rule={says?.[id]} {...rest} /> : null;
}
