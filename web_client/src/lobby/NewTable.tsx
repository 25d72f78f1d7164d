import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { GAMES } from "../games/registry";
import type { Created } from "../protocol/frames.gen";
import { loadStarter } from "../scenes/lazy";
import { randomId } from "../session/ids";
import { Button, bind, Checkbox, Field, submits, toast } from "../ui";
import { request } from "./request";

export function NewTable(props: { hostKey: string; onCreated: (created: Created) => void }) {
  const name = useSignal("");
  const game = useSignal(Object.keys(GAMES)[0] ?? "");
  const starter = useSignal(false);
  // Trying again after a lost answer finds the same table rather than making a twin.
  const id = useMemo(randomId, [name.value, game.value]);

  async function create() {
    const table = { name: name.value.trim() || "Our table", game: game.value, id };
    const reply = await request({ type: "create", host_key: props.hostKey, ...table }, "created");
    if (reply.type === "error") return toast(reply.message, "danger");
    if (starter.value) {
      await loadStarter(reply.table, reply.keys.gm).catch(({ message }: Error) =>
        toast(`${message} The Scenes tab can load the adventure later.`, "danger"),
      );
    }
    props.onCreated(reply);
  }

  return (
    <form class="panel stack" onSubmit={submits(create)}>
      <h2>New table</h2>
      <Field label="Table name">
        <input maxLength={80} placeholder="Our table" autocomplete="off" {...bind(name)} />
      </Field>
      <fieldset class="game-choices">
        <legend class="sr-only">Game</legend>
        {Object.entries(GAMES).map(([each, { name, blurb }]) => (
          <label key={each} class="game-choice">
            <input
              type="radio"
              name="game"
              {...bind(game)}
              value={each}
              checked={game.value === each}
            />
            <span>
              <strong>{name}</strong>
              <span class="muted small">{blurb}</span>
            </span>
          </label>
        ))}
      </fieldset>
      <Checkbox
        label="Start with a ready adventure of three scenes"
        checked={starter.value}
        onChange={(on) => (starter.value = on)}
      />
      <Button type="submit" variant="primary" size="large">
        Create table
      </Button>
    </form>
  );
}
