/** What is wrong with a field, in words, and how a refusal finds the field that it is about. */

export type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** Browsers word these in their own language and manner, in a bubble that soon goes. */
export function faultOf(control: Control): string | null {
  const { validity } = control;
  if (validity.valid) return null;
  if (validity.customError) return control.validationMessage;
  if (control instanceof HTMLSelectElement) return "Choose one.";
  if (control instanceof HTMLInputElement && control.type === "number") return numberFault(control);
  if (validity.valueMissing) return "Fill this in.";
  if (validity.tooLong) return `Use at most ${control.maxLength} characters.`;
  return control.title || "This is not in the form asked for.";
}

function numberFault({ min, max, step }: HTMLInputElement): string {
  const [least, most] = [min, max].map((bound) => bound && Number(bound).toLocaleString("en"));
  const kind = step === "" || step === "1" ? "a whole number" : "a number";
  if (least && most) return `Enter ${kind} from ${least} to ${most}.`;
  if (least) return `Enter ${kind}, ${least} or more.`;
  return most ? `Enter ${kind}, ${most} or less.` : `Enter ${kind}.`;
}

let acting: HTMLFormElement | null = null;

/** Runs what a form's button does. A command that it sends at once is that form's. */
export function actingIn<Result>(form: HTMLFormElement | null, action: () => Result): Result {
  acting = form;
  try {
    return action();
  } finally {
    acting = null;
  }
}

export const actingForm = () => acting;

/** Shows a refusal under the control that is named for its field, and says whether there is one. */
export function showAtField(form: HTMLFormElement | null, field: string, message: string): boolean {
  const control = form?.querySelector<Control>(`.field > [name="${CSS.escape(field)}"]`);
  if (!control?.checkVisibility()) return false;
  control.setCustomValidity(message);
  control.reportValidity();
  control.setCustomValidity(""); // the server may think otherwise next time
  return true;
}
