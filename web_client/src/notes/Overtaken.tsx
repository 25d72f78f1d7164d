import { Button, Notice } from "../ui";

interface Props {
  noun: string;
  saved: { title: string; text: string };
  onKeepBoth: () => unknown;
  onReplace: () => unknown;
}

/** Someone else has saved what is being edited. */
export function Overtaken({ noun, saved, onKeepBoth, onReplace }: Props) {
  return (
    <Notice tone="danger">
      <div class="stack" role="alert">
        <strong>Someone else has saved this {noun} since you began. It now reads:</strong>
        <p class="note-title">{saved.title}</p>
        <p class="note-text">{saved.text}</p>
        <div class="row">
          <Button checks size="small" onClick={onKeepBoth}>
            Keep both
          </Button>
          <Button checks size="small" onClick={onReplace}>
            Replace it with mine
          </Button>
        </div>
      </div>
    </Notice>
  );
}
