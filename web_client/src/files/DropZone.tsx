import "./drop.css";
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Button, type Icon } from "../ui";

interface Props {
  icon: Icon;
  accept: string;
  multiple?: boolean;
  /** The words on the button, for those who cannot drag. */
  action: string;
  onFiles: (files: File[]) => unknown;
  children: ComponentChildren;
}

export function DropZone({ icon: Glyph, action, onFiles, children, ...input }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  const over = useSignal(false);
  const hover = (now: boolean) => (event: DragEvent) => {
    event.preventDefault();
    over.value = now;
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button does the same
    <div
      class="drop-zone"
      data-over={over.value || undefined}
      onDragOver={hover(true)}
      onDragLeave={hover(false)}
      onDrop={(event) => {
        hover(false)(event);
        onFiles([...(event.dataTransfer?.files ?? [])]);
      }}
    >
      <Glyph aria-hidden />
      <p>{children}</p>
      <Button onClick={() => picker.current?.click()}>{action}</Button>
      <input
        ref={picker}
        type="file"
        hidden
        {...input}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          currentTarget.value = ""; // or the same file could not be chosen again
          onFiles(files);
        }}
      />
    </div>
  );
}
