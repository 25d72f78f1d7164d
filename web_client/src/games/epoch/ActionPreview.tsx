/** An action as a rule book would print it, for the homebrew form. It may be half filled in. */
import type { Action, EpochPack } from "../../protocol/epoch/pack.gen";
import { Badge } from "../../ui";
import { Price } from "./ActionTile";
import { KINDS } from "./table";

type Named = Record<string, { name: string }> | undefined;

const TARGETS = {
  enemy: "An enemy",
  ally: "An ally",
  standing_ally: "An ally who is not Down",
  self_or_ally: "You or an ally",
  anyone: "Anyone",
};
const USES = {
  weapon: "a weapon",
  melee: "a melee weapon",
  ranged: "a ranged weapon",
  item: "an item",
};

const nameIn = (entries: Named, id?: string) => (id && entries?.[id]?.name) || "…";

interface Props {
  entry: Partial<Action>;
  pack: EpochPack;
  says?: string;
}

export function ActionPreview({ entry, pack, says }: Props) {
  const { name, text, ap = 1, moments = ["combat"], uses, needs, target } = entry;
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
        {target && !entry.area && <li>{TARGETS[target]}.</li>}
      </ul>
      {says && <p>{says}</p>}
      {text && <p class="muted">{text}</p>}
    </div>
  );
}

const onlyIn = (kind?: keyof typeof KINDS | null) => (kind ? `, in ${KINDS[kind].name}` : "");
