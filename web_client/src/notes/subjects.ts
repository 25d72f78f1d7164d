/** What a note is about: the whole table, a scene or a character. */
import type { NoteView } from "../protocol/views.gen";
import { view } from "../session/store";

export type Subject = Pick<NoteView, "scene" | "character">;

export const scenes = () =>
  (view.value.pack as { scenes?: Record<string, { name: string }> } | null)?.scenes ?? {};

export function subjectName({ scene, character }: Subject): string {
  if (character) return view.value.characters[character]?.name ?? "Someone who has left";
  return scene ? (scenes()[scene]?.name ?? "A scene") : "The table";
}

export const players = () =>
  Object.entries(view.value.seats).filter(([, seat]) => seat.role === "player");
