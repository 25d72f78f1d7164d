const SAVE_WITHIN_MS = 60_000;

/** Hands a file to the browser as a download. */
export function save(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVE_WITHIN_MS);
}
