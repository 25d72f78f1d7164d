import { useSignal } from "@preact/signals";
import { ImagePlus } from "lucide-preact";
import { useId } from "preact/hooks";
import { Tally } from "../../../builder/Tally";
import { useVerdict } from "../../../builder/useVerdict";
import { FileButton, IMAGES, sendPicture } from "../../../map/uploading";
import type { Gains, HeroForecast } from "../../../protocol/epoch/heroes.gen";
import { useDraft } from "../../../session/drafts";
import { canAct, isGm, send } from "../../../session/store";
import { Button, Dialog, Emblem, Field, submits, toast } from "../../../ui";
import { table } from "../table";
import { Shop } from "./Shop";

const UNMADE = { name: "", story: "", from: "", gains: {} as Gains };

export function HeroBuilder({ onClose }: { onClose: () => void }) {
  const { builder, templates } = table.value;
  const form = useId();
  const [draft, forget] = useDraft("hero", UNMADE);
  const portrait = useSignal<{ file: File; preview: string } | null>(null);
  const { name, story, from, gains } = draft.value;
  const change = (more: Partial<typeof UNMADE>) => {
    draft.value = { ...draft.value, ...more };
  };

  const command = {
    type: "build_hero",
    name: "New",
    ...gains,
    ward: (builder?.base_ward ?? 0) + (gains.ward ?? 0),
    vigor: (builder?.base_vigor ?? 0) + (gains.vigor ?? 0),
  };
  const verdict = useVerdict(command, builder);
  const forecast = verdict?.forecast as HeroForecast | undefined;
  const overruling = isGm.value && verdict?.refusal?.code === "illegal_hero";
  if (!builder) return null;

  async function create() {
    const reply = await send({ ...command, name, story, waive: overruling });
    if (reply.type !== "done") return;
    forget();
    onClose();
    if (portrait.value && reply.created) await sendPortrait(reply.created, portrait.value.file);
  }

  function choosePortrait(file: File) {
    if (portrait.value) URL.revokeObjectURL(portrait.value.preview);
    portrait.value = { file, preview: URL.createObjectURL(file) };
  }

  const left = forecast ? forecast.points - forecast.spent : 0;
  const footer = (
    <>
      <Tally
        verdict={verdict}
        sum={forecast && { spent: forecast.spent, total: forecast.points, unit: "points" }}
        legal={left ? `Legal. The ${left} left over can be spent later.` : "This hero is legal."}
      />
      <Button type="submit" form={form} variant="primary" disabled={!canAct.value}>
        {overruling ? "Allow it anyway" : "Create the hero"}
      </Button>
    </>
  );
  return (
    <Dialog title="Make a hero" size="large" onClose={onClose} footer={footer}>
      <form id={form} class="stack" onSubmit={submits(create)}>
        <div class="hero-who">
          <Field label="Name">
            <input
              name="name"
              required
              maxLength={80}
              dir="auto"
              value={name}
              onInput={(event) => change({ name: event.currentTarget.value })}
            />
          </Field>
          <Field label="Start from">
            <select
              value={from}
              onChange={({ currentTarget: { value } }) =>
                change({ from: value, gains: builder.ready_made[value] ?? {} })
              }
            >
              <option value="">Nothing</option>
              {Object.keys(builder.ready_made).map((id) => (
                <option key={id} value={id}>
                  {templates[id]?.name}
                </option>
              ))}
            </select>
          </Field>
          <div class="row">
            <Emblem name={name || "?"} tone="party" picture={portrait.value?.preview} />
            <FileButton icon={ImagePlus} accept={IMAGES} onFile={choosePortrait}>
              Portrait
            </FileButton>
          </div>
        </div>
        <Field label="Story" help="A few lines, for you and the GM.">
          <textarea
            name="story"
            rows={2}
            maxLength={1000}
            dir="auto"
            value={story}
            onInput={(event) => change({ story: event.currentTarget.value })}
          />
        </Field>
        <Shop builder={builder} gains={gains} onChange={(now) => change({ gains: now })} />
        <p class="muted small">The prices are this table’s house rules.</p>
      </form>
    </Dialog>
  );
}

async function sendPortrait(character: string, file: File) {
  try {
    await sendPicture({ type: "load_portrait", character }, file);
  } catch (error) {
    toast(`The hero is made, but has no portrait. ${(error as Error).message}`, "danger");
  }
}
