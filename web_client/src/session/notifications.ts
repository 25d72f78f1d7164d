/** The system's own notifications, for someone who is looking at another tab or window. */
import { toast } from "../ui/toasts";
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
  return show("Notifications are on", "You will get one when play waits on you.") ? null : cannot;
}

/** Gives the way to take it down again. */
export function notifyIfAway(title: string, body: string): () => void {
  const away = document.hidden || !document.hasFocus();
  const shown = away && notificationsOn.peek() ? show(title, body) : null;
  return () => shown?.close();
}

function show(title: string, body: string): Notification | null {
  try {
    const notification = new Notification(title, { body });
    notification.onclick = () => {
      focus();
      notification.close();
    };
    return notification;
  } catch {
    return null; // Android has the class, and lets only a service worker use it.
  }
}
