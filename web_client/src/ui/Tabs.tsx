import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Icon } from "./Button";
import { focusByArrow } from "./roving";

interface Props<Id extends string> {
  label: string;
  tabs: readonly { id: Id; label: ComponentChildren; icon?: Icon }[];
  current: Id;
  onChange: (id: Id) => void;
  class?: string;
  /** The current tab's panel. */
  children: ComponentChildren;
}

export function Tabs<Id extends string>(props: Props<Id>) {
  const { label, tabs, current, onChange, children } = props;
  const id = useId();
  return (
    <div class={`tabs ${props.class ?? ""}`}>
      <div role="tablist" class="tab-list" aria-label={label}>
        {tabs.map((tab) => (
          <button
            key={tab.id}
            id={`${id}-${tab.id}`}
            type="button"
            role="tab"
            class="tab"
            aria-selected={tab.id === current}
            aria-controls={id}
            tabIndex={tab.id === current ? 0 : -1}
            onClick={() => onChange(tab.id)}
            onKeyDown={(event) => focusByArrow(event, "ArrowLeft", "ArrowRight")?.click()}
          >
            {tab.icon && <tab.icon aria-hidden />}
            {tab.label}
          </button>
        ))}
      </div>
      <div id={id} role="tabpanel" class="tab-panel" aria-labelledby={`${id}-${current}`}>
        {children}
      </div>
    </div>
  );
}
