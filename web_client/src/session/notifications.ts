/** The system's own notifications, for someone who is looking at another tab or window. */
import { toast } from "../ui/toasts";
import { randomId } from "./ids";
import notifier from "./notifier.worker.js";
import { preference } from "./preferences";

export const notificationsOn = preference("notifications", false);

export async function switchNotifications(): Promise<void> {
  if (notificationsOn.value) {
    notificationsOn.value = false;
    return;
  }
  const problem = await whyNot();
  if (problem) toast(problem, "danger");
  else notificationsOn.value = true;
}

async function whyNot(): Promise<string | null> {
  const cannot = "This browser shows no notifications from a page. The chime still works.";
  if (!isSecureContext) return "Notifications need an https address. The chime still works.";
  if (!("Notification" in window)) return cannot;
  if ((await Notification.requestPermission()) !== "granted") {
    return "This browser blocks notifications from this site. Allow them beside its address.";
  }
  const shown = await show("Notifications are on", "You will get one when play waits on you.");
  return shown ? null : cannot;
}

/** Gives the way to take it down again. */
export function notifyIfAway(title: string, body: string): () => void {
  const away = document.hidden || !document.hasFocus();
  const shown = away && notificationsOn.peek() ? show(title, body) : null;
  return () => shown?.then((close) => close?.());
}

/** Gives the way to close it, or null where the browser would not show it. */
async function show(title: string, body: string): Promise<(() => void) | null> {
  const tag = randomId();
  try {
    const worker = await activeWorker();
    await inTurn(() => worker.showNotification(title, { body, tag, data: location.href }));
    return () => inTurn(async () => (await worker.getNotifications({ tag }))[0]?.close());
  } catch {
    return null;
  }
}

let latest: Promise<unknown> = Promise.resolve();

/** Chromium can forget a notification that is on its way up while the others are listed. */
function inTurn(step: () => Promise<void>): Promise<void> {
  const done = latest.then(step, step);
  latest = done;
  return done;
}

/** `serviceWorker.ready` would wait for one that controls this page, and this one does not. */
async function activeWorker(): Promise<ServiceWorkerRegistration> {
  const registration = await navigator.serviceWorker.register(new URL(notifier, import.meta.url));
  while (!registration.active) {
    const coming = registration.installing ?? registration.waiting;
    if (!coming) break;
    await new Promise((changed) => coming.addEventListener("statechange", changed, { once: true }));
  }
  return registration;
}
