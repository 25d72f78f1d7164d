/** What the server's starter pack offers: recipes for a new entry, and what the table lacks. */
import { signal } from "@preact/signals";
import { ChefHat, PackagePlus } from "lucide-preact";
import type { Recipe, StarterOffer } from "../protocol/queries.gen";
import { ask, canAct, send } from "../session/store";
import { Button, Menu, Notice, toast } from "../ui";
import { type Draft, setDraft } from "./draft";
import type { Entry } from "./shape";
import type { Shelf } from "./shelves";

const offer = signal<StarterOffer | null>(null);

export async function askStarter(): Promise<void> {
  offer.value = await ask<StarterOffer>({ type: "starter_content" }, { quiet: true });
}

const countOf = (content: Record<string, unknown>) =>
  Object.values(content).reduce<number>((sum, held) => sum + Object.keys(held as object).length, 0);

async function save(content: Record<string, unknown>): Promise<boolean> {
  const reply = await send({ type: "save_content", content, keep_retired: true });
  await askStarter();
  return reply.type === "done";
}

export function News() {
  const count = countOf(offer.value?.news ?? {});
  if (!count) return null;
  async function take() {
    // Another GM may have written one of them since this was opened.
    await askStarter();
    if (offer.value && (await save(offer.value.news))) toast("The new entries are in.", "good");
  }
  return (
    <Notice tone="accent" icon={PackagePlus}>
      <div class="row">
        <span class="grow">
          Our starter pack has {count} new {count === 1 ? "entry" : "entries"}. Your own edits stay
          as they are.
        </span>
        <Button size="small" disabled={!canAct.value} onClick={take}>
          Add them
        </Button>
      </div>
    </Notice>
  );
}

export function Recipes({ shelf, draft }: { shelf: Shelf; draft: Draft }) {
  const recipes = offer.value?.recipes.filter(({ kind }) => kind === shelf.kind) ?? [];
  if (recipes.length === 0) return null;

  async function follow({ entry, needs, title }: Recipe) {
    if (countOf(needs) && !(await save(needs))) return;
    const { name, text } = draft.entry;
    const { text: _, open: __, ...rules } = entry as Entry;
    const started = { ...rules, name, ...(text ? { text } : {}) };
    setDraft({ ...draft, entry: started, recipe: title, changed: true });
  }
  const items = recipes.map((recipe) => ({ label: recipe.title, onSelect: () => follow(recipe) }));
  return (
    <div class="brew-recipes row">
      <Menu label="Recipes" icon={ChefHat} items={items}>
        Start from a recipe
      </Menu>
      <span class="muted small">{draft.recipe ?? "Or fill in the form from nothing."}</span>
    </div>
  );
}
