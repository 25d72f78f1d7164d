/** Distances, routes and reach, as the server gives them. */
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Measures } from "../protocol/measuring.gen";
import type { Command } from "../session/shapes";
import { ask } from "../session/store";
import { type Footprint, heading } from "./geometry";

type Query = Command & Record<string, unknown>;

/** Under the rate at which the server answers one page. */
const GAP_MS = 80;

/** Asks one query at a time. One that a newer has overtaken is not sent, and gives null. */
export function newestOnly<Result>(): (query: Query) => Promise<Result | null> {
  let [asked, busy] = [0, Promise.resolve() as Promise<unknown>];
  return async (query) => {
    const mine = ++asked;
    await busy;
    if (mine !== asked) return null;
    const answer = ask<Result>(query, { quiet: true });
    busy = Promise.all([answer, new Promise((resolve) => setTimeout(resolve, GAP_MS))]);
    return answer;
  };
}

/** The answer to this very query, once it has come. It is asked again when `basis` changes. */
export function useAnswer<Result>(query: Query | null, basis?: unknown): Result | null {
  const known = useSignal<{ key: string; result: Result | null } | null>(null);
  const asking = useSignal(newestOnly<Result>());
  const key = JSON.stringify(query);
  useEffect(() => {
    if (!query) return;
    asking.value(query).then((result) => {
      if (result) known.value = { key, result };
    });
  }, [key, basis]);
  return known.value?.key === key ? known.value.result : null;
}

export function measureQuery(from: Footprint, to: readonly Footprint[]): Query {
  const footprint = ({ at, size, id }: Footprint) => ({ at, size: size ?? 1, id });
  return { type: "measure", from: footprint(from), to: to.map(footprint) };
}

const measure = newestOnly<Measures>();

export async function feetBetween(from: Footprint, to: Footprint): Promise<number | undefined> {
  return (await measure(measureQuery(from, [to])))?.feet[0];
}

/** Such as "15 ft northeast". */
export function bearing(feet: number | undefined, from: Footprint, to: Footprint): string {
  if (feet === undefined) return "";
  return feet ? `${feet} ft ${heading(from, to)}` : "same square";
}
