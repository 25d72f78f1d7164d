import { lazy } from "../ui";

export const Markdown = lazy(async () => (await import("./Markdown")).Markdown);
