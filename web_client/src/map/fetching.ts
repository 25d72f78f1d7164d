/**
 * Pictures, a few at a time. Over HTTP/2 a browser would ask for every tile at once, and a quick
 * tunnel refuses the whole group past 200 requests in flight.
 */
const AT_ONCE = 6;

const waiting: (() => void)[] = [];
let fetching = 0;

/** Null if it failed, or was no longer `wanted` when its turn came. */
export async function fetchImage(
  url: string,
  wanted: () => unknown,
): Promise<HTMLImageElement | null> {
  if (fetching < AT_ONCE) fetching += 1;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  const image = wanted() ? await load(url) : null;
  const next = waiting.shift();
  if (next) next();
  else fetching -= 1;
  return image;
}

function load(url: string): Promise<HTMLImageElement | null> {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => resolve(null);
    image.src = url;
  });
}
