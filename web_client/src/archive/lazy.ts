/** Fetched when first drawn. */
import { lazy } from "../ui";

export const ExportButton = lazy(async () => (await import(".")).ExportButton);
export const ImportForm = lazy(async () => (await import(".")).ImportForm);
