import {
  BowArrow,
  Eye,
  EyeOff,
  Flag,
  Footprints,
  Handshake,
  HeartPulse,
  Shield,
  Sparkles,
  Sword,
} from "lucide-preact";
import type { Nature } from "../../protocol/epoch/views.gen";
import { waiver } from "../../session/pointing";
import { type Icon, OptionButton } from "../../ui";
import { chanceOn, useOdds } from "../../ui/odds";
import { characterOf, type Move, moment, signed, table } from "./table";

const ICONS: Record<Nature, Icon> = {
  strike: Sword,
  shoot: BowArrow,
  move: Footprints,
  heal: HeartPulse,
  help: Handshake,
  hide: EyeOff,
  look: Eye,
  track: Flag,
  stance: Shield,
};

/** A tile has room for one line. The whole reason is there on hover, on tap and when read out. */
const IN_SHORT: Record<string, string> = {
  not_enough_ap: "Too few AP",
  out_of_range: "Out of range",
  no_line_of_sight: "No line of sight",
  bad_target: "No target",
  no_item: "No gear for it",
  no_uses: "No use left",
  prompt_open: "Waiting",
};

export function Price({ ap }: { ap: number }) {
  return (
    <span class="epoch-price">
      {ap} <span>AP</span>
    </span>
  );
}

function describe({ command: { action = "", character = "" } }: Move) {
  const special = characterOf(character)?.sheet?.actions.find(({ id }) => id === action);
  return special ?? table.value.actions[action];
}

interface Props {
  move: Move;
  /** The GM's: no cost, and any target or square. */
  waived?: boolean;
  hotkey?: number;
}

/** An action with its present price. */
export function ActionTile({ move, waived, hotkey }: Props) {
  const action = describe(move);
  // What everyone can do is soon learnt, so only the rest spell themselves out.
  const says = !table.value.actions[move.command.action ?? ""] && move.says;
  const unbound = { refusal: null, targets: move.targets && [] };
  const bonus = move.bonus != null && (waived || !move.refusal) && signed(move.bonus);
  // With no target to choose, the tile is the last chance to tell the odds.
  const unaimed = bonus && !move.targets && !move.area && move.nature !== "look";
  const odds = useOdds(unaimed ? move : null, `${bonus} ${moment.value?.difficulty}`);
  const inShort = !waived && IN_SHORT[move.refusal?.code ?? ""];
  const way = [move.way, bonus].filter(Boolean).join(" ");
  const details = inShort || [way, chanceOn(odds, ""), move.uses].filter(Boolean).join(" · ");
  return (
    <OptionButton
      terse={!!inShort}
      hotkey={hotkey}
      class={`epoch-tile epoch-tile-${move.nature ?? "plain"} ${says ? "epoch-tile-wide" : ""}`}
      option={{ ...move, hint: action?.text, ...(waived && unbound) }}
      extra={waived ? waiver.value?.fields : undefined}
      icon={move.nature ? ICONS[move.nature] : Sparkles}
      dice={move.bonus != null || move.nature === "heal"}
      detail={moment.value && <Price ap={waived ? 0 : (move.ap ?? 0)} />}
    >
      {action?.name ?? move.label}{" "}
      {details && (
        <span class="epoch-way">
          {inShort && way && <span class="epoch-refused-way">{way} · </span>}
          {details}
        </span>
      )}
      {says && !inShort && <span class="epoch-way epoch-says">{says}</span>}
    </OptionButton>
  );
}
