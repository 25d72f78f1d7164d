import "./ui.css";

export { Announcements, announce } from "./announce";
export { Button, type ButtonProps, type Icon, IconButton } from "./Button";
export { Contained } from "./Contained";
export { Confirm, closeDialogs, Dialog, DialogHost, openDialog } from "./Dialog";
export { Checkbox, Field } from "./Field";
export { bind, submits } from "./forms";
export { Isolated } from "./Isolated";
export { useKeptFocus } from "./keptFocus";
export { lazy, lazyDialog } from "./lazy";
export { Menu, type MenuItem } from "./Menu";
export { Badge, Emblem, Empty, Meter, Notice, Pips, type Tone } from "./marks";
export { OptionButton } from "./OptionButton";
export { Popover } from "./Popover";
export { Tabs } from "./Tabs";
export { glossary, Term } from "./Term";
export { Toasts, toast } from "./toasts";
