import type { Signal } from "@preact/signals";
import type { TargetedEvent } from "preact";
import { actingIn, type Control } from "./faults";

/** Ties a control to a signal: `<input {...bind(name)} />`. */
export function bind<Text extends string>(text: Signal<Text>) {
  return {
    value: text.value,
    onInput(event: TargetedEvent<Control>) {
      text.value = event.currentTarget.value as Text;
    },
  };
}

const submitting = new WeakSet<EventTarget>();

/** A form's `onSubmit`. A second submit is ignored until the first has settled. */
export function submits(action: () => unknown) {
  return async (event: TargetedEvent<HTMLFormElement>) => {
    const form = event.currentTarget;
    event.preventDefault();
    if (submitting.has(form)) return;
    submitting.add(form);
    form.ariaBusy = "true";
    try {
      await actingIn(form, action);
    } finally {
      submitting.delete(form);
      form.ariaBusy = null;
    }
  };
}
