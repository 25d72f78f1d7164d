// Android lets only a service worker show a notification. This one answers no fetch.
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(focusPage(event.notification.data));
});

async function focusPage(url) {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  await (pages.find((page) => page.url === url) ?? pages[0])?.focus();
}
