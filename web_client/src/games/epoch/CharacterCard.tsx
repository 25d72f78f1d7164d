import { useComputed } from "@preact/signals";
import { Check, Eye, Shield } from "lucide-preact";
import { Badge, Meter, Pips, Term, type Tone } from "../../ui";
import { HurtBadge } from "../Hurt";
import { LastingBadge } from "../LastingBadge";
import { type Character, characterOf, moment, nameOf, signed } from "./table";

const TONES: Record<string, Tone> = { down: "danger", surprised: "accent" };

export function CharacterCard({ id }: { id: string }) {
  const character = useComputed(() => characterOf(id)).value;
  if (!character) return null;
  const { vigor, acted, hurt, aid, marks = [], lasting = [], detected_by = [] } = character;
  // The frame around the card already says "Hidden".
  const shown = marks.filter(
    (mark) => mark.id !== "hidden" && lasting.every(({ name }) => name !== mark.name),
  );
  return (
    <>
      {vigor != null && <Numbers character={character} />}
      <div class="epoch-marks">
        {shown.map((mark) => (
          <Badge key={mark.id} tone={TONES[mark.id] ?? "info"}>
            <Term meaning={mark.text}>{mark.name}</Term>
          </Badge>
        ))}
        {lasting.map((each) => (
          <LastingBadge key={each.name} lasting={each} tone="info" />
        ))}
        {!!aid && <Badge tone="good">{signed(aid)} on the next Trial</Badge>}
        {vigor == null && <HurtBadge look={hurt} />}
        {acted && <Badge icon={Check}>Turn over</Badge>}
        {detected_by.length > 0 && (
          <Badge tone="secret" icon={Eye}>
            Detected by {detected_by.map(nameOf).join(", ")}
          </Badge>
        )}
      </div>
    </>
  );
}

function Numbers({ character }: { character: Character }) {
  const vigor = character.vigor ?? 0;
  const full = character.max_vigor ?? 1;
  const timed = useComputed(() => !!moment.value).value;
  return (
    <div class="epoch-numbers">
      <div class="epoch-gauge">
        <p>
          <Term>Vigor</Term>
          <strong>
            {vigor} / {full}
          </strong>
        </p>
        <Meter label="Vigor" value={vigor} max={full} tone={2 * vigor > full ? "good" : "danger"} />
      </div>
      <p class="epoch-stat">
        <Term>Ward</Term>
        <strong>
          <Shield aria-hidden /> {character.ward}
        </strong>
      </p>
      {timed && character.mine && (
        <p class="epoch-stat">
          <Term>AP</Term>
          <Pips label="AP" value={character.ap ?? 0} max={character.max_ap ?? 0} />
        </p>
      )}
    </div>
  );
}
