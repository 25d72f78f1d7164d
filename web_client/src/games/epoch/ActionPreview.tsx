/** An action as a rule book would print it, for the homebrew form. It may be half filled in. */
import type { Action, EpochPack, Mode, Trial } from "../../protocol/epoch/pack.gen";
import { Badge } from "../../ui";
import { Price } from "./ActionTile";
import { KINDS, signed } from "./table";

type Effect = NonNullable<Action["effects"]>[number];
type Named = Record<string, { name: string }> | undefined;

const TARGETS = {
  enemy: "An enemy",
  ally: "An ally",
  standing_ally: "An ally who is not Down",
  self_or_ally: "You or an ally",
  anyone: "Anyone",
};
const AGAINST = {
  difficulty: "the Difficulty",
  ward: "Ward",
  highest_ward: "the highest enemy Ward",
  hidden_wards: "each Hidden enemy's Ward",
};
const USES = {
  weapon: "a weapon",
  melee: "a melee weapon",
  ranged: "a ranged weapon",
  item: "an item",
};
const WHEN = { always: "Either way: ", success: "On a success: ", failure: "On a failure: " };

const nameIn = (entries: Named, id?: string) => (id && entries?.[id]?.name) || "…";

export function ActionPreview({ entry, pack }: { entry: Partial<Action>; pack: EpochPack }) {
  const { name, text, ap = 1, moments = ["combat"], uses, needs, trial, modes = [] } = entry;
  return (
    <div class="epoch-preview">
      <div class="row">
        <strong class="grow epoch-preview-name">{name || "A new action"}</strong>
        <Price ap={ap} />
      </div>
      <div class="epoch-marks">
        {moments.map((kind) => (
          <Badge key={kind} icon={kind === "outside" ? undefined : KINDS[kind]?.icon}>
            {kind === "outside" ? "Free outside a Moment" : KINDS[kind]?.name}
          </Badge>
        ))}
        {entry.attack && <Badge tone="danger">Attack</Badge>}
        {!entry.everyone && <Badge tone="secret">Only for those given it</Badge>}
      </div>
      <ul>
        {uses && <li>Takes {USES[uses]}.</li>}
        {needs && (
          <li>
            You must be {nameIn(pack.conditions, needs.condition)}
            {onlyIn(needs.moment)}.
          </li>
        )}
        {trial && <li>{trialInWords(trial, pack)}</li>}
        <Use use={entry} pack={pack} judged={!!trial} />
      </ul>
      {modes.map((mode, index) => (
        <div key={index}>
          <p class="eyebrow">
            {mode.name}
            {onlyIn(mode.moment)}
          </p>
          <ul>
            <Use use={mode} pack={pack} judged={!!trial} />
          </ul>
        </div>
      ))}
      {text && <p class="muted">{text}</p>}
    </div>
  );
}

interface UseProps {
  use: Partial<Omit<Mode, "name">>;
  pack: EpochPack;
  /** With a Trial, an effect that ignores its outcome says so: that is seldom what was meant. */
  judged: boolean;
}

function Use({ use, pack, judged }: UseProps) {
  const { target, range_ft, effects = [] } = use;
  return (
    <>
      {target && (
        <li>
          {TARGETS[target]}
          {range_ft != null && ` within ${range_ft} ft`}.
        </li>
      )}
      {effects.map((effect, index) => (
        <li key={index}>
          {judged && WHEN[effect.when ?? "always"]}
          {effectInWords(effect, pack)}
          {"who" in effect && effect.who === "self" && " (yourself)"}
          {onlyIn(effect.moment)}.
        </li>
      ))}
    </>
  );
}

const onlyIn = (kind?: keyof typeof KINDS | null) => (kind ? `, in ${KINDS[kind].name}` : "");

function trialInWords(trial: Trial, pack: EpochPack): string {
  const { skill, attributes = [], against = "difficulty", difficulty } = trial;
  const choices = attributes.map((id) => nameIn(pack.attributes, id)).join(" or ");
  const target = (against === "difficulty" && difficulty) || AGAINST[against];
  return `${nameIn(pack.skills, skill)}${choices && ` (${choices})`} against ${target}.`;
}

function effectInWords(effect: Effect, pack: EpochPack): string {
  switch (effect.type) {
    case "damage":
      return `Deal ${effect.dice ?? "…"}${effect.add_attribute ? " + attribute" : ""} damage`;
    case "heal":
      return `Restore ${effect.dice ?? "…"} Vigor`;
    case "gain":
      return `Give ${nameIn(pack.conditions, effect.condition)}`;
    case "lose":
      return `End ${nameIn(pack.conditions, effect.condition)}`;
    case "aid":
      return `${signed(effect.bonus ?? 2)} on the next Trial`;
    case "move":
      return `Move up to ${effect.feet ?? "…"} ft`;
    case "push":
      return `Push ${effect.feet ?? "…"} ft`;
    case "hide":
      return "Become Hidden";
    case "share_detection":
      return "Share a Detection";
    case "progress":
      return `${signed(effect.amount ?? 1)} Progress`;
    case "peril":
      return `${signed(effect.amount ?? 1)} Peril`;
    case "clue":
      return "The GM reveals a clue";
  }
}
