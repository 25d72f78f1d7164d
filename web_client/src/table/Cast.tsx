import "./cast.css";
import { ChevronLeft, ChevronRight, Clapperboard, Drama, Plus, UserPlus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Game } from "../games/game";
import { openAdd, openInvite } from "../gm/lazy";
import { packOf } from "../gm/pack";
import { mapShown } from "../map/shown";
import type { CharacterView } from "../session/shapes";
import { isGm, lens, role, send, view } from "../session/store";
import { Button, Empty, IconButton } from "../ui";
import { CharacterFrame } from "./CharacterFrame";
import { PickCharacter } from "./PickCharacter";
import { castFolded, foldCast, narrow, pane } from "./panes";
import { SaveLink } from "./SaveLink";

const GROUPS: Record<string, (character: CharacterView) => boolean> = {
  Party: ({ side, offstage }) => side === "party" && !offstage,
  Allies: ({ side, offstage }) => side === "ally" && !offstage,
  Foes: ({ side, offstage }) => side === "foe" && !offstage,
  "Off stage": ({ offstage }) => !!offstage,
};

export function Cast({ game }: { game: Game }) {
  const cast = Object.entries(view.value.characters);
  const running = isGm.value && !lens.value;
  const choosing = role.value === "player" && !cast.some(([, each]) => each.mine);
  // A player's own characters come first.
  cast.sort(([, a], [, b]) => Number(!!b.mine) - Number(!!a.mine));
  const groups = Object.entries(GROUPS)
    .map(([title, holds]) => ({
      title,
      ids: cast.filter(([, each]) => holds(each)).map(([id]) => id),
    }))
    .filter(({ ids }) => ids.length > 0);

  const folds = mapShown.value && !narrow.value && !choosing;
  const folded = folds && castFolded.value;

  return (
    <>
      {folds && (
        <IconButton
          class="cast-fold"
          icon={folded ? ChevronRight : ChevronLeft}
          label={folded ? "Show the roster" : "Fold the roster away"}
          onClick={foldCast}
        />
      )}
      <section class="cast" aria-label="Characters" tabIndex={0} hidden={folded}>
        {choosing && <PickCharacter builder={game.builder} />}
        {groups.map(({ title, ids }, index) => (
          <div key={title} class="cast-group" style={{ "--cards": ids.length }}>
            <Heading title={title}>
              {running && title === "Off stage" && <WaitingScenes />}
              {running && index === 0 && sceneWaits() && <ChooseScene size="small" />}
              {running && index === 0 && (
                <Button size="small" icon={Plus} aria-label="Add creatures" onClick={openAdd}>
                  Add
                </Button>
              )}
            </Heading>
            <div class="cast-cards">
              {ids.map((id) => (
                <CharacterFrame key={id} id={id} game={game} />
              ))}
            </div>
          </div>
        ))}
        {cast.length === 0 && !choosing && <BareStage running={running} />}
        {role.value === "player" && !choosing && !lens.value && <SaveLink />}
      </section>
    </>
  );
}

function Heading({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="cast-heading">
      <h2 class="eyebrow">{title}</h2>
      {children}
    </div>
  );
}

/** A button for each prepared scene, which brings all its cast on at once. */
function WaitingScenes() {
  const waiting = Object.values(view.value.characters).filter((each) => each.offstage);
  const scenes = new Set(waiting.flatMap(({ scene }) => scene ?? []));
  return (
    <>
      {[...scenes].map((scene) => (
        <Button
          key={scene}
          size="small"
          icon={Drama}
          onClick={() => send({ type: "stage_scene", scene, on: true })}
        >
          Bring on {packOf(view.value).scenes?.[scene]?.name}
        </Button>
      ))}
    </>
  );
}

/** Scenes are prepared, and the table has yet to be given one or a map. */
const sceneWaits = () => !!view.value.scenes?.length && !view.value.scene && !mapShown.value;

function ChooseScene({ size }: { size: "small" | "large" }) {
  return (
    <Button size={size} icon={Clapperboard} onClick={() => (pane.value = "scenes")}>
      Choose a scene
    </Button>
  );
}

function BareStage({ running }: { running: boolean }) {
  if (!running) {
    return (
      <Empty icon={Drama} title="The stage is empty">
        <p>Characters appear here as the GM brings them on.</p>
      </Empty>
    );
  }
  return (
    <Empty icon={Drama} title="Set the stage">
      <p>
        Invite your players, who pick their own characters.{" "}
        {sceneWaits() ? "Then set a scene." : "Meanwhile, ready something for them to meet."}
      </p>
      <div class="row">
        <Button variant="primary" size="large" icon={UserPlus} onClick={openInvite}>
          Invite players
        </Button>
        {sceneWaits() && <ChooseScene size="large" />}
        <Button size="large" icon={Plus} onClick={openAdd}>
          Add creatures
        </Button>
      </div>
    </Empty>
  );
}
