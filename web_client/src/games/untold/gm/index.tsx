import { Hammer } from "lucide-preact";
import { selected } from "../../../session/pointing";
import { Button, Field } from "../../../ui";
import { openBuilder } from "../lazy";
import { untold } from "../table";
import { Award, Rearrange } from "./Decks";
import { Marks, SetNumber, Wounds } from "./Numbers";
import { Order } from "./Order";
import { Rolls } from "./Rolls";

const TOOLS = { Wounds, SetNumber, Marks, Order, Rolls, Rearrange, Award };

export function GmTools() {
  const { characters } = untold();
  const cast = Object.entries(characters);
  const [id, character] = cast.find(([each]) => each === selected.value) ?? cast[0] ?? [];
  const sheet = character?.sheet;
  return (
    <div class="stack">
      {id && character && sheet ? (
        <>
          <Field label="Character">
            <select
              value={id}
              onInput={(event) => {
                selected.value = event.currentTarget.value;
              }}
            >
              {cast.map(([each, { name }]) => (
                <option key={each} value={each}>
                  {name}
                </option>
              ))}
            </select>
          </Field>
          <div>
            {Object.entries(TOOLS).map(([key, Each]) => (
              <Each key={key} id={id} character={character} sheet={sheet} />
            ))}
          </div>
        </>
      ) : (
        <p class="muted">Add a character, and you can overrule any of its numbers here.</p>
      )}
      <Button icon={Hammer} onClick={() => openBuilder()}>
        Build a new deck
      </Button>
    </div>
  );
}
