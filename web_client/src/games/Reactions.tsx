/** What effects put before a seat in any game: a chance to react, and the GM's reminders. */
import "./effects.css";
import { Hourglass, Zap } from "lucide-preact";
import type { Option } from "../session/shapes";
import { isGm, lens, seat, view } from "../session/store";
import { Notice, OptionButton } from "../ui";
import { Reminders } from "./Reminders";

const commandOf = (option: Option) =>
  option.command as { type: string; character: string; prompt?: string };
const offers = (type: string) => view.value.options.filter((each) => commandOf(each).type === type);
const nameOf = (id: string) => view.value.characters[id]?.name;

/** The GM is offered everyone's, and is the one to answer only where no player is. */
function fallsToMe(option: Option): boolean {
  const { lent_to, owner } = view.value.characters[commandOf(option).character] ?? {};
  return !isGm.value || (lent_to ?? owner ?? seat.value) === seat.value;
}

export const mayReact = () => (offers("react").some(fallsToMe) ? "You can react" : null);

export function Reactions() {
  const own = offers("react");
  const others = (view.value.reacting ?? []).filter((id) => !view.value.characters[id]?.mine);
  return (
    <>
      {own.map((option) => (
        <Reaction key={commandOf(option).prompt} option={option} />
      ))}
      {others.length > 0 && (
        <Notice icon={Hourglass}>Waiting for {others.map(nameOf).join(" and ")} to react.</Notice>
      )}
      {isGm.value && !lens.value && <Reminders />}
    </>
  );
}

function Reaction({ option }: { option: Option }) {
  const { character, prompt } = commandOf(option);
  const no = offers("decline").find((each) => commandOf(each).prompt === prompt);
  const title = `${nameOf(character)} can react`;
  return (
    <section class="reaction" aria-label={title}>
      <div>
        <h2>
          <Zap aria-hidden /> {title}
        </h2>
        <p class="small">
          <strong>{option.hint}</strong> {option.says}{" "}
          {option.uses && <span class="muted">{option.uses}.</span>}
        </p>
      </div>
      <div class="row">
        <OptionButton option={option} dice variant={fallsToMe(option) ? "primary" : "plain"} />
        {no && <OptionButton option={no} />}
      </div>
    </section>
  );
}
