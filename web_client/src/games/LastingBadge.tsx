import "./effects.css";
import type { Lasting } from "../protocol/views.gen";
import { Badge, type Icon, Term, type Tone } from "../ui";

/** Something that is on a character, with how long it lasts. What it does is a hover or tap away. */
export function LastingBadge(props: { lasting: Lasting; tone: Tone; icon?: Icon }) {
  const { name, lasts, says } = props.lasting;
  return (
    <Badge tone={props.tone} icon={props.icon}>
      <span class="lasting">
        {says ? <Term meaning={says}>{name}</Term> : name} <span>{lasts}</span>
      </span>
    </Badge>
  );
}
