import type { MomentKind, MomentView } from "../../protocol/epoch/views.gen";
import { edited, type Figure, Figures, openForm, Pick, Ticks } from "./forms";
import { RoundLength, roundLengthIn } from "./lengths";
import { KINDS, moment, offered, onStage, table } from "./table";

const cast = () => onStage().map(([id, { name }]) => [id, name] as const);
const difficultyIn = (kind: MomentKind) =>
  kind === "social" ? "Difficulty, with no foe" : "Difficulty";

export function openBeginMoment(kind: MomentKind) {
  const { surprise = [], proposals } = table.value;
  const usual = proposals?.[kind];
  if (!usual) return;
  const figures: Figure[] = [
    { name: "difficulty", label: difficultyIn(kind), value: usual.difficulty },
  ];
  if (kind !== "combat") {
    figures.push(
      { name: "progress_goal", label: "Progress to fill", value: usual.progress_goal, min: 1 },
      { name: "peril_goal", label: "Peril to fill", value: usual.peril_goal, min: 1 },
    );
  }
  const help = surprise.length
    ? "Ticked are those whom the Hidden would catch unawares. Change it as you see fit."
    : "By the rules, nobody is. Tick anyone who is caught off guard in some other way.";
  const proposed = (ticked: unknown[]) => ticked.join() === surprise.join();
  openForm({
    title: `Begin the ${KINDS[kind].name} Moment`,
    action: "Begin",
    fields: (
      <>
        <Ticks name="surprised" legend="Surprised" help={help} choices={cast()} ticked={surprise} />
        <div class="epoch-figures">
          <Figures figures={figures} />
          {kind !== "combat" && <RoundLength seconds={usual.round_s} />}
        </div>
      </>
    ),
    command: (form) => ({
      type: "begin_moment",
      kind,
      // Left as proposed, the check is made afresh, and so counts a look taken in the meantime.
      surprised: proposed(form.getAll("surprised")) ? undefined : form.getAll("surprised"),
      round_s: roundLengthIn(form),
      ...edited(figures, form),
    }),
  });
}

export function openMomentNumbers({ kind, difficulty, round_s, progress, peril }: MomentView) {
  const figures: Figure[] = [{ name: "difficulty", label: difficultyIn(kind), value: difficulty }];
  if (progress && peril) {
    figures.push(
      { name: "progress", label: "Progress", value: progress.value },
      { name: "progress_goal", label: "Progress to fill", value: progress.goal, min: 1 },
      { name: "peril", label: "Peril", value: peril.value },
      { name: "peril_goal", label: "Peril to fill", value: peril.goal, min: 1 },
    );
  }
  openForm({
    title: "This Moment's numbers",
    action: "Save",
    fields: (
      <div class="epoch-figures">
        {kind !== "combat" && <RoundLength seconds={round_s} />}
        <Figures figures={figures} />
      </div>
    ),
    command: (form) => ({
      type: "edit_moment",
      round_s: roundLengthIn(form),
      ...edited(figures, form),
    }),
  });
}

export function openCallTrial(who?: string) {
  const party = onStage().flatMap(([id, { side }]) => (side === "party" ? [id] : []));
  const value = moment.value?.difficulty ?? table.value.proposals?.exploration?.difficulty ?? 0;
  openForm({
    title: "Call for a Trial",
    action: "Ask for the roll",
    fields: (
      <>
        <div class="epoch-figures">
          <Pick name="skill" label="Skill" choices={offered("skills")} />
          <Pick name="attribute" label="Attribute" choices={offered("attributes")} />
          <Figures figures={[{ name: "difficulty", label: "Difficulty", value }]} />
        </div>
        <Ticks name="who" legend="Who rolls" choices={cast()} ticked={who ? [who] : party} />
      </>
    ),
    command: (form) => ({
      type: "call_trial",
      characters: form.getAll("who"),
      skill: form.get("skill"),
      attribute: form.get("attribute"),
      difficulty: Number(form.get("difficulty")),
    }),
  });
}
