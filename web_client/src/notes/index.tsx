/** The "Notes" side tab, for GMs and players. */
export function NotesPanel() {
  return null;
}
