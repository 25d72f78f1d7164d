/** Choosing a picture, and sending it with a progress bar. */
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { sendFile, UNWATCHED } from "../files/socket";
import type { LoadArt, LoadMap, LoadPortrait } from "../protocol/files.gen";
import { randomId } from "../session/ids";
import { access } from "../session/store";
import { Button, type ButtonProps } from "../ui";

export const IMAGES = "image/png,image/jpeg,image/webp";

type Purpose =
  | Pick<LoadArt, "type" | "kind" | "entry">
  | Pick<LoadMap, "type" | "name" | "vision">
  | Pick<LoadPortrait, "type" | "character" | "disguise">;

export function sendPicture(purpose: Purpose, file: File, watch = UNWATCHED) {
  const { table = "", key = "" } = access.value ?? {};
  const request = { ...purpose, table, key, id: randomId(), size_bytes: file.size };
  return sendFile(request, file, watch, "picture_loaded");
}

interface Props extends Pick<ButtonProps, "icon" | "variant" | "disabled"> {
  accept?: string;
  onFile: (file: File) => unknown;
  children: ComponentChildren;
}

export function FileButton({ accept, onFile, ...button }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        accept={accept}
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          currentTarget.value = ""; // or the same file could not be chosen again
          if (file) onFile(file);
        }}
      />
    </>
  );
}
