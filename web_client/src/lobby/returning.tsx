/** The seats that this browser can go back to. */
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { go } from "../session/route";
import { type RememberedSeat, rememberedSeats } from "../session/seats";
import { request } from "./request";

/**
 * Those whose key is dead drop out, but are not forgotten: another server, such as the demo, may
 * be answering at this address today.
 */
export function useHeldSeats(table?: string): RememberedSeat[] {
  const dead = useSignal<readonly string[]>([]);
  const held = rememberedSeats().filter((each) => !table || each.table === table);
  useEffect(() => {
    (async () => {
      for (const { table, key } of held) {
        const door = await request({ type: "peek", table, key }, "door");
        if (door.type === "error" && door.code === "not_found") dead.value = [...dead.value, key];
      }
    })();
  }, [table]);
  return held.filter(({ key }) => !dead.value.includes(key));
}

export const focusOnce = (control: HTMLElement | null) => control?.focus();

export function ReturnButtons({ seats }: { seats: RememberedSeat[] }) {
  return (
    <>
      {seats.map(({ table, key, seatName }, index) => (
        <button
          key={key}
          ref={index === 0 ? focusOnce : undefined}
          type="button"
          class="button button-primary button-large"
          onClick={() => go({ table, key })}
        >
          Return as {seatName}
        </button>
      ))}
    </>
  );
}

/** Beside a link that no longer works. */
export function WaysBack({ table, deadKey }: { table: string; deadKey: string }) {
  const seats = useHeldSeats(table).filter(({ key, seat }) => seat && key !== deadKey);
  return <ReturnButtons seats={seats} />;
}
