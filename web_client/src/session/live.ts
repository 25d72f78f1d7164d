/** What the server has told this page. Only the connection writes it; screens read `store`. */
import { signal } from "@preact/signals";
import type { Role } from "../protocol/base.gen";
import type { FeedItem } from "../protocol/feed.gen";
import type { KnockView, Links, Presence } from "../protocol/frames.gen";
import type { TableView } from "./shapes";

/** The table as one viewer sees it. */
export interface Sight {
  view: TableView;
  feed: readonly FeedItem[];
  role: Role;
  seat: string | null;
}

export interface Access {
  table: string;
  key: string;
  game: string;
}

export const live = signal<Sight | null>(null);
/** Which table this is, and the key that opens it for uploads and pictures. */
export const access = signal<Access | null>(null);
/** How far behind the table a spectator is kept. */
export const delayS = signal(0);
export const online = signal(false);
export const storeAvailable = signal(true);
export const presence = signal<Presence | null>(null);
/** Null for all but GMs. */
export const links = signal<Links | null>(null);
/** Who waits to be let back into a seat. Empty for all but GMs. */
export const knocks = signal<readonly KnockView[]>([]);
/** What the server wants a GM to know about itself, by code. */
export const notices = signal<Readonly<Record<string, string>>>({});
