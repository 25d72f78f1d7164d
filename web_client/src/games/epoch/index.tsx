import { view } from "../../session/store";
import { OptionButton } from "../../ui";
import type { Game } from "../game";

function Actions() {
  return (
    <div class="row">
      {view.value.options.map((option) => (
        <OptionButton key={JSON.stringify(option.command)} option={option} />
      ))}
    </div>
  );
}

export const game: Game = {
  TurnBar: () => null,
  Actions,
  CharacterCard: () => null,
  GmTools: () => null,
  glossary: {},
  whoIsUp: () => null,
  waitsOnMe: () => null,
};
