import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { Contained } from "./Contained";
import { openDialog } from "./Dialog";
import { toast } from "./toasts";

/** A component whose code is fetched when it is first drawn. */
export function lazy<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props> | null>(null);
  let asked = false;

  async function fetchCode() {
    asked = true;
    try {
      loaded.value = await load();
    } catch {
      asked = false;
      toast("Part of this page did not load. Check the connection, then reload.", "danger");
    }
  }

  return (props) => {
    if (!asked) fetchCode();
    const Loaded = loaded.value;
    return (
      Loaded && (
        <Contained>
          <Loaded {...props} />
        </Contained>
      )
    );
  };
}

/** Gives the function that opens a dialog, whose code is fetched the first time. */
export function lazyDialog(
  load: () => Promise<FunctionComponent<{ onClose: () => void }>>,
): () => void {
  const Shown = lazy(load);
  return () => openDialog((close) => <Shown onClose={close} />);
}
