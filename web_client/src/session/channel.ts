/**
 * A list of listeners. Listening gives back the way to stop, as `useLayoutEffect` wants.
 * `useEffect` would start after the paint, and miss what came first.
 */
export function channel<News>() {
  const listeners = new Set<(news: News) => void>();
  return {
    listen(listener: (news: News) => void): () => void {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    tell(news: News): void {
      for (const listener of listeners) listener(news);
    },
  };
}
