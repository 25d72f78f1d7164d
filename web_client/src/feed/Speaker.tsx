import { computed, signal } from "@preact/signals";
import { Drama, User, X } from "lucide-preact";
import { isGm, view } from "../session/store";
import { IconButton, Menu } from "../ui";

const chosen = signal<string | null>(null);
const voices = computed(() => Object.entries(view.value.characters).filter(([, c]) => c.mine));

/** The character that this seat's next lines are spoken as. */
export const speaker = computed(() => voices.value.find(([id]) => id === chosen.value)?.[0]);

const speakAs = (character: string | null) => () => {
  chosen.value = character;
};

export function SpeakerMenu() {
  if (voices.value.length === 0) return null;
  const stageFirst = [...voices.value].sort(([, a], [, b]) => +!!a.offstage - +!!b.offstage);
  const characters = stageFirst.map(([id, { name }]) => ({
    label: name,
    icon: Drama,
    onSelect: speakAs(id),
  }));
  const myself = { label: "Myself", icon: User, onSelect: speakAs(null) };
  return <Menu label="Speak as" icon={Drama} items={[myself, ...characters]} />;
}

export function SpeakerHint() {
  const character = view.value.characters[speaker.value ?? ""];
  if (!character) return null;
  const unseen = isGm.value ? character.secret : character.hidden || character.offstage;
  return (
    <p class="row">
      <span class="grow">
        Speaking as <bdi>{character.alias ?? character.name}</bdi>.
        {unseen && " Those who cannot see them hear “A voice”."}
      </span>
      <IconButton icon={X} size="small" label="Speak as yourself" onClick={speakAs(null)} />
    </p>
  );
}
