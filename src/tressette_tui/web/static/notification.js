// A service worker with one job: a tap on a notification brings the game's tab forward.

addEventListener("notificationclick", (event) => {
  event.notification.close();
  const tabs = clients.matchAll({ type: "window", includeUncontrolled: true });
  event.waitUntil(tabs.then(([tab]) => (tab ? tab.focus() : clients.openWindow("/"))));
});
