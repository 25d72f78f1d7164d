/** Advances and stories, as they appear outside the builder. */
import { Feather, Sprout } from "lucide-preact";
import { canAct, isGm, send } from "../../../session/store";
import { Button, Field, Notice } from "../../../ui";
import { Figures, openForm, Ticks } from "../forms";
import { type Character, characterOf, isMineToPlay, table } from "../table";
import { openAdvances } from "./lazy";

/** Between Moments: advances that wait to be spent, and choices that wait for the GM. */
export function GrowthNotices() {
  return Object.entries(table.value.characters).map(([character, { name, growth }]) => {
    const { advances, wish, wish_text } = growth ?? {};
    const judging = isGm.value && !!wish;
    if (!judging && !(advances && isMineToPlay(character))) return null;
    const judge = (approved: boolean) => () =>
      send({ type: "judge_advances", character, approved, wish });
    return (
      <Notice key={character} tone="accent" icon={Sprout}>
        <div class="row">
          <p class="epoch-growth">
            <bdi>{name}</bdi>{" "}
            {wish
              ? `asks ${judging ? "" : "the GM "}for ${wish_text}.`
              : `has ${advances} ${advances === 1 ? "advance" : "advances"} to spend.`}
          </p>
          {judging ? (
            <>
              <Button size="small" variant="primary" onClick={judge(true)}>
                Approve
              </Button>
              <Button size="small" onClick={judge(false)}>
                Turn down
              </Button>
            </>
          ) : (
            <Button size="small" onClick={() => openAdvances(character)}>
              {wish ? "Choose again" : "Spend"}
            </Button>
          )}
        </div>
      </Notice>
    );
  });
}

export function openAwardAdvances() {
  const heroes = Object.entries(table.value.characters).filter(([, c]) => c.side === "party");
  openForm({
    title: "Award advances",
    action: "Award",
    fields: (
      <>
        <Ticks
          name="characters"
          legend="To"
          help="Each advance is a point to spend at the hero builder’s prices."
          choices={heroes.map(([id, { name }]) => [id, name])}
          ticked={heroes.map(([id]) => id)}
        />
        <Figures figures={[{ name: "advances", label: "Advances each", value: 2, min: -1000 }]} />
      </>
    ),
    command: (form) => ({
      type: "award_advances",
      characters: form.getAll("characters"),
      advances: Number(form.get("advances")),
    }),
  });
}

/** On the sheet. */
export function Story({ id }: { id: string }) {
  const hero = characterOf(id);
  if (hero?.side !== "party" && !hero?.growth) return null;
  const { story, advances } = hero.growth ?? {};
  return (
    <>
      {story && (
        <p class="epoch-story" dir="auto">
          {story}
        </p>
      )}
      {canAct.value && (
        <div class="row">
          <Button size="small" icon={Feather} onClick={() => openStory(id, hero)}>
            {story ? "Rewrite the story" : "Write a story"}
          </Button>
          {!!advances && (
            <Button size="small" icon={Sprout} onClick={() => openAdvances(id)}>
              Spend advances ({advances})
            </Button>
          )}
        </div>
      )}
    </>
  );
}

function openStory(character: string, { name, growth }: Character) {
  openForm({
    title: `${name}’s story`,
    action: "Save the story",
    fields: (
      <Field label="Story" help="For this character’s player and the GM.">
        <textarea name="story" rows={8} maxLength={1000} dir="auto" defaultValue={growth?.story} />
      </Field>
    ),
    command: (form) => ({ type: "tell_story", character, story: form.get("story") }),
  });
}
