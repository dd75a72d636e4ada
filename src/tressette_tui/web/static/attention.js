// Reaching a player whose friend is waiting: the tab's title and icon, a chime and a notification.

import { notice } from "./notice.js";
import { chime } from "./sound.js";

const icon = document.querySelector("link[rel=icon]");
const canNotify = "Notification" in window && "serviceWorker" in navigator;

let facts = {};
let invited = false; // it outlasts a lost connection
let arrived = false; // the friend sat down while the tab was hidden
let asked = false;
let worker = null; // Android shows a notification only through a service worker
let lock = null;

// With no facts, there is no game on the page.
export function callPlayer(newFacts = {}) {
  const before = facts;
  facts = newFacts;
  const came = invited && facts.friend === "playing";
  if ("friend" in facts) invited = facts.friend === "invited";
  arrived = document.hidden && facts.friend === "playing" && (arrived || came);
  const called = came || facts.bells > before.bells || (document.hidden && facts.wanted && !before.wanted);
  mark();
  keepAwake();
  if (facts.expecting && canNotify && Notification.permission === "granted") register();
  if (called && facts.sound) chime();
  if (called && !document.hasFocus() && (facts.wanted || came)) notify();
}

function mark() {
  const title = arrived && !facts.wanted ? `● ${notice("arrived")}` : facts.title;
  if (title) document.title = title;
  const href = `/static/${facts.wanted || arrived ? "icon-turn" : "icon"}.svg`;
  if (icon.getAttribute("href") !== href) icon.href = href;
}

function register() {
  worker ??= navigator.serviceWorker.register("/static/notification.js").catch(() => null);
}

async function notify() {
  const options = { tag: "turn", renotify: true, icon: "/static/icon-192.png" };
  const title = facts.wanted ? facts.title.replace("● ", "") : notice("arrived");
  (await worker)?.showNotification(title, options).catch(() => {});
}

// The browser lets go of the lock when the tab is hidden, and may refuse one on a low battery.
function keepAwake() {
  if (facts.friend === "playing" && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

document.addEventListener("visibilitychange", async () => {
  callPlayer(facts);
  if (!document.hidden) for (const shown of (await (await worker)?.getNotifications()) ?? []) shown.close();
});

// A browser asks only after a tap, and only someone with a friend to wait for is asked.
addEventListener("click", async () => {
  if (asked || !facts.friend || !canNotify || Notification.permission !== "default") return;
  asked = true;
  if ((await Notification.requestPermission()) === "granted") register();
});
