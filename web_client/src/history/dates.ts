import type { Evening } from "../protocol/history.gen";

const DAY = { weekday: "short", day: "numeric", month: "short" } as const;
const TIME = { hour: "numeric", minute: "2-digit" } as const;

const day = new Intl.DateTimeFormat(undefined, { ...DAY, year: "numeric" });
const time = new Intl.DateTimeFormat(undefined, TIME);
const both = new Intl.DateTimeFormat(undefined, { ...DAY, ...TIME });

export const dayAndTime = (atMs: number) => both.format(atMs);
export const dayOf = (evening: Evening) => day.format(evening.from_ms);
export const hoursOf = (evening: Evening) =>
  `${time.format(evening.from_ms)} to ${time.format(evening.to_ms)}`;
