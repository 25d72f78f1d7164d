import type { TargetedKeyboardEvent } from "preact";

/** Moves the focus among a button's siblings by arrow, Home and End. Gives the one it reached. */
export function focusByArrow(event: TargetedKeyboardEvent<HTMLElement>, back: string, on: string) {
  const group = event.currentTarget.parentElement;
  const buttons = [...(group?.querySelectorAll<HTMLElement>(":scope > button:enabled") ?? [])];
  const here = buttons.indexOf(event.currentTarget);
  const index = { [back]: here - 1, [on]: (here + 1) % buttons.length, Home: 0, End: -1 }[
    event.key
  ];
  if (index === undefined) return undefined;
  event.preventDefault();
  const reached = buttons.at(index);
  reached?.focus();
  return reached;
}
