import { effect, type Signal, signal } from "@preact/signals";

type Shelf = "localStorage" | "sessionStorage";

/** Browsers may block storage or fill it; the page then works, and only forgets. */
export function recall<Value>(name: string, fallback: Value, shelf: Shelf = "localStorage"): Value {
  try {
    return JSON.parse(window[shelf].getItem(`untold.${name}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

export function keep(name: string, value: unknown, shelf: Shelf = "localStorage"): void {
  try {
    window[shelf].setItem(`untold.${name}`, JSON.stringify(value));
  } catch {
    // See `recall`.
  }
}

/** A signal that this browser remembers. */
export function preference<Value>(name: string, fallback: Value): Signal<Value> {
  const value = signal(recall(name, fallback));
  effect(() => keep(name, value.value));
  return value;
}

export const theme = preference<"system" | "dark" | "light">("theme", "system");
export const soundOn = preference("sound", false);
export const prefersRealDice = preference("real-dice", false);

export function isDark(): boolean {
  if (theme.value !== "system") return theme.value === "dark";
  return !matchMedia("(prefers-color-scheme: light)").matches;
}

export function switchTheme(): void {
  theme.value = isDark() ? "light" : "dark";
}
