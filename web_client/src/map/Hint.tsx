import { EyeOff } from "lucide-preact";
import type { ComponentChildren } from "preact";

export function Hint(props: { words: string; secret?: boolean; children: ComponentChildren }) {
  return (
    <div class="map-card map-hint" data-secret={props.secret}>
      <p role="status">
        {props.secret && <EyeOff aria-hidden />} {props.words}
      </p>
      {props.children}
    </div>
  );
}
