import "./board.css";
import "./tokens.css";
import "./controls.css";

export { MapsPanel } from "./MapsPanel";
export { MapView } from "./MapView";
export { TokenDialog } from "./TokenDialog";
