import { Repeat } from "lucide-preact";
import { lastPlayed, type Played } from "../session/pointing";
import type { Option } from "../session/shapes";
import { view } from "../session/store";
import { OptionButton } from "../ui";

/** The last action or card once more, on the same target, if one of `options` allows that. */
export function SameAgain({ options }: { options: readonly Option[] }) {
  const last = lastPlayed.value;
  if (!last) return null;
  const { target } = last;
  const like = options.filter(({ command, refusal, targets, area, reach_ft }) => {
    const { action, card, mend } = command as Played;
    const reaches = target ? targets?.includes(target) : !targets;
    const same = action === last.action && card === last.card && mend === last.mend;
    return same && reaches && !refusal && !area && reach_ft == null;
  });
  const option = like.find(({ command }) => (command as Played).choice === last.choice) ?? like[0];
  if (!option) return null;
  const on = target ? ` on ${view.value.characters[target]?.name}` : "";
  const command = { ...(option.command as Played), target };
  return (
    <OptionButton
      option={{ ...option, command, targets: null, says: `${option.label}${on}` }}
      variant="plain"
      icon={Repeat}
      hotkey="Q"
      detail={false}
      dice
    >
      Same again
    </OptionButton>
  );
}
