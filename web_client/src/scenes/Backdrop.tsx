import "./backdrop.css";
import { portraitUrl } from "../map/addresses";
import { view } from "../session/store";

/** The picture of a scene that has no map. It loads with the table, since everyone sees it. */
export function Backdrop() {
  const { backdrop } = view.value;
  if (!backdrop) return null;
  return <img key={backdrop} class="backdrop" src={portraitUrl(backdrop)} alt="The scene" />;
}
