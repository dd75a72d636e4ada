// The socket to the visitor's game, kept open or opened again.

import { offerLocalName, showNotice } from "./notice.js";

const [ENDED, TOO_LARGE] = [4000, 1009]; // close codes; the first comes with its reason
const RETRY = { lost: 1000, stopped: 3000, busy: 5000 }; // milliseconds; the rest wait for a tap
const PING = 1500; // after so much silence the page asks, and so a lost network shows within 5 s
const PATIENCE = { pong: 3000, probe: 4000, open: 15000 };

let page; // it has `query()`, `show(facts, changes)`, `ended()` and `expecting()`
let socket = null;
let live = false; // a screen has come through this socket
let ending = null;
let answered = false; // some socket has reached the server
let probing = false;
let timer;

// What cannot be sent now is dropped. The clock lets the server drop what was held up on the way.
export function send(kind, ...content) {
  if (live) socket.send(JSON.stringify([kind, Date.now(), ...content]));
}

export function connect(newPage) {
  page = newPage;
  // A page that is left may be kept alive for the Back button, socket and all.
  addEventListener("pagehide", () => socket && end("lost"));
  addEventListener("offline", () => live && ping());
  addEventListener("pageshow", wake);
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
  open();
}

function after(milliseconds, action) {
  clearTimeout(timer);
  timer = setTimeout(action, milliseconds);
}

// If `probed`, the server has just answered over HTTP and renewed the cookie.
function open(probed = false) {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const query = { ...page.query(), zone: Intl.DateTimeFormat().resolvedOptions().timeZone };
  const lose = () => {
    end(ending === "stopped" ? ending : "lost");
    if (probed && !answered) offerLocalName();
  };
  socket = new WebSocket(`${scheme}://${location.host}/ws?${new URLSearchParams(query)}`);
  after(PATIENCE.open, lose);
  socket.onopen = () => (answered = true);
  socket.onmessage = ({ data }) => {
    const [kind, ...content] = JSON.parse(data);
    after(PING, ping);
    if (kind !== "screen") return;
    const first = !live;
    [live, ending] = [true, null];
    if (first) send("ping");
    page.show(...content);
  };
  socket.onclose = ({ code, reason }) => {
    if (code === TOO_LARGE) end("too-much");
    else if (reason === "moved") location.replace("/"); // this browser now opens other games
    // A cookie that no game has used yet is not known after the server restarts.
    else if (code === ENDED) end(reason === "cookie" && !probed ? "lost" : reason);
    else lose();
  };
}

// A hidden tab's timers are slowed, so its silence shows nothing. `wake` asks when it is back.
function ping() {
  if (document.hidden) return;
  send("ping");
  after(PATIENCE.pong, () => document.hidden || end("lost"));
}

function end(why) {
  clearTimeout(timer);
  if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
  [socket, live, ending] = [null, false, why];
  page.ended();
  showNotice(why, why in RETRY ? null : () => location.reload());
  if (why in RETRY) after(RETRY[why], wake);
}

// A hidden tab comes back by itself only to hear from a friend.
function wake() {
  const wanted = document.hidden ? ending in RETRY && page.expecting() : ending in RETRY || ending === "idle";
  if (live) ping();
  else if (!socket && wanted) probe();
}

// Firefox holds a new socket back for up to a minute after failed ones, so none is tried until
// the server answers over HTTP. That also renews the cookie.
async function probe() {
  if (probing) return;
  probing = true;
  const stop = new AbortController();
  after(PATIENCE.probe, () => stop.abort());
  const answer = await fetch("/", { method: "HEAD", signal: stop.signal }).catch(() => null);
  probing = false;
  if (answer?.ok) open(true);
  else after(RETRY[ending] ?? RETRY.lost, wake);
}
