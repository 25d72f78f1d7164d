/** The doors nearest to a token, in words. */
import type { Measures } from "../../protocol/measuring.gen";
import { canAct } from "../../session/store";
import { Button } from "../../ui";
import { chart, mayEdit, type Token } from "../board";
import { middle, SQUARE_FT, squareName } from "../geometry";
import { bearing, measureQuery, useAnswer } from "../measuring";
import { doorSquare, doorWords, swing, turnKey } from "./doors";
import { along, doors, offWall } from "./editor";

const LISTED = 6;

export function DoorList({ from }: { from: Token }) {
  const far = (door: (typeof doors.value)[number]) => offWall(door, middle(from));
  const near = [...doors.value].sort((a, b) => far(a) - far(b)).slice(0, LISTED);
  const places = near.map((door) => ({ at: doorSquare(door) }));
  const listed = !!chart.value.vision && near.length > 0;
  const measures = useAnswer<Measures>(listed ? measureQuery(from, places) : null);
  if (!listed) return null;
  return (
    <table class="map-positions map-door-list">
      <caption class="eyebrow">Nearest doors</caption>
      <tbody>
        {near.map((door, n) => {
          const [x, y] = along(door, 0.5);
          const [square, feet] = [squareName(doorSquare(door)), measures?.feet[n]];
          const verb = door.open ? "Close" : "Open";
          return (
            <tr key={door.id}>
              <th scope="row">
                {doorWords(door)}
                <small class="muted">
                  {square},{" "}
                  {bearing(feet === 0 ? SQUARE_FT : feet, from, { at: [x - 0.5, y - 0.5] })}
                </small>
              </th>
              <td>
                {canAct.value && (
                  <Button
                    size="small"
                    aria-label={`${verb} the door at ${square}`}
                    onClick={() => swing(door)}
                  >
                    {verb}
                  </Button>
                )}
                {mayEdit.value && (
                  <Button size="small" onClick={() => turnKey(door)}>
                    {door.locked ? "Unlock" : "Lock"}
                  </Button>
                )}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
