import { Check, Footprints, Lightbulb, RotateCcw, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { canAct } from "../../session/store";
import { Badge, Button, OptionButton, Term } from "../../ui";
import { SameAgain } from "../SameAgain";
import { Hand } from "./Hand";
import { openImprovise } from "./Improvise";
import { choices, nameOf, untold } from "./table";
import { capital } from "./words";

/** One character's cards and other moves, with `children` among the buttons. */
export function Turn({ character, children }: { character: string; children: ComponentChildren }) {
  const { combat, characters } = untold();
  const isUp = combat?.turn === character;
  const name = nameOf(character);
  const title = isUp ? `${name}’s turn` : `${name}’s cards`;
  const { sheet, marks } = characters[character] ?? {};
  return (
    <section class="untold-turn untold-playing" aria-label={title}>
      <div class="row">
        <h2>{title}</h2>
        {isUp &&
          (["move", "standard"] as const).map((action) => {
            const left = combat.actions?.includes(action);
            return (
              <Badge key={action} tone={left ? "good" : "muted"} icon={left ? Check : X}>
                <Term>{capital(action)}</Term> {left ? "ready" : "spent"}
              </Badge>
            );
          })}
        <Badge tone="accent">
          {sheet?.free_up} UP free for <Term word="Hot Swap">Hot Swaps</Term>
        </Badge>
      </div>
      <div class="row untold-end">
        {children}
        <SameAgain options={choices("play_card", character)} />
        {choices("restore", character).map((option) => (
          <OptionButton key={option.label} option={option} icon={RotateCcw} terse />
        ))}
        {choices("move", character).map((option) => (
          <OptionButton key="move" option={option} icon={Footprints} detail={false} terse />
        ))}
        {isUp && canAct.value && (
          <Button icon={Lightbulb} onClick={() => openImprovise(character)}>
            Improvise
          </Button>
        )}
        {choices("end_turn", character).map((option) => (
          <OptionButton key="end" option={option} dice={!!marks?.length} hotkey="E" terse />
        ))}
      </div>
      <Hand character={character} />
    </section>
  );
}
