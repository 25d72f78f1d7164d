import { TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { Button } from "./Button";
import { Notice } from "./marks";

/** Keeps a fault in one part of the page from taking the rest of the table with it. */
export function Contained({ children }: { children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary((thrown) => reportError(thrown));
  if (!error) return <>{children}</>;
  return (
    <Notice tone="danger" icon={TriangleAlert}>
      This part could not be drawn. The table itself is safe.{" "}
      <Button size="small" onClick={retry}>
        Try again
      </Button>
    </Notice>
  );
}
