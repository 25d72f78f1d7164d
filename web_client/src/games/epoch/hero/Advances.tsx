import { Tally } from "../../../builder/Tally";
import { useVerdict } from "../../../builder/useVerdict";
import type { Gains, HeroForecast } from "../../../protocol/epoch/heroes.gen";
import { useDraft } from "../../../session/drafts";
import { canAct, isGm, send, settingIsOn } from "../../../session/store";
import { Button, Dialog } from "../../../ui";
import { characterOf, moment, table } from "../table";
import { Shop } from "./Shop";

export function Advances({ character, onClose }: { character: string; onClose: () => void }) {
  const { builder } = table.value;
  const hero = characterOf(character);
  const [gains, forget] = useDraft<Gains>(`advances.${character}`, hero?.growth?.wish ?? {});
  const command = { type: "spend_advances", character, ...gains.value };
  const verdict = useVerdict(command, builder, hero?.growth?.advances, !moment.value);
  const forecast = verdict?.forecast as HeroForecast | undefined;
  const asks = !isGm.value && settingIsOn("approve_advances");
  const overruling = isGm.value && !!verdict?.refusal && !!forecast?.spent;

  async function spend() {
    const reply = await send({ ...command, waive: overruling });
    if (reply.type !== "done") return;
    forget();
    onClose();
  }

  const footer = (
    <>
      <Tally
        verdict={verdict}
        sum={forecast && { spent: forecast.spent, total: forecast.points, unit: "advances" }}
        legal={asks ? "The GM has the last word." : "These are legal."}
      />
      <Button variant="primary" disabled={!canAct.value} onClick={spend}>
        {overruling ? "Allow it anyway" : asks ? "Ask the GM" : "Spend them"}
      </Button>
    </>
  );
  return (
    <Dialog
      title={`${hero?.name ?? "A hero"} grows`}
      size="large"
      onClose={onClose}
      footer={footer}
    >
      {builder && hero?.sheet ? (
        <Shop
          builder={builder}
          hero={hero}
          gains={gains.value}
          onChange={(now) => {
            gains.value = now;
          }}
        />
      ) : (
        <p>This character is no longer yours to play.</p>
      )}
    </Dialog>
  );
}
