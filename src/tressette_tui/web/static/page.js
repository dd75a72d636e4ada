// The socket to the visitor's game, kept open or opened again.

import { hideNotice, showNotice, speak } from "./notice.js";
import { fit, loadFont, terminal, touch } from "./terminal.js";
import { listenToTouches } from "./touch.js";

const [ENDED, TOO_LARGE] = [4000, 1009]; // close codes; the first comes with its reason
const RETRY = { lost: 1500, stopped: 3000, busy: 5000 }; // milliseconds; the rest wait for a tap
const PATIENCE = { pong: 2500, open: 8000 };

let socket = null;
let ending = null;
let timer;

function send(...message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function sendSize() {
  send("resize", { width: terminal.cols, height: terminal.rows });
}

function after(milliseconds, action) {
  clearTimeout(timer);
  timer = setTimeout(action, milliseconds);
}

function hangUp() {
  clearTimeout(timer);
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = null;
}

function connect() {
  hangUp();
  const query = new URLSearchParams({ width: terminal.cols, height: terminal.rows, touch: +touch });
  socket = new WebSocket(`ws://${location.host}/ws?${query}`);
  socket.binaryType = "arraybuffer";
  after(PATIENCE.open, () => end("lost"));
  let painted = false;
  socket.onopen = () => {
    clearTimeout(timer);
    sendSize();
  };
  socket.onmessage = ({ data }) => {
    if (typeof data === "string") {
      const [type, value] = JSON.parse(data);
      if (type === "language") speak(value);
      // Nothing else shows that the line is alive: it may have been waiting since before a sleep.
      if (type === "pong") clearTimeout(timer);
      return;
    }
    terminal.write(new Uint8Array(data));
    // What comes before the first picture is a few short codes.
    if (!painted && data.byteLength > 100) {
      painted = true;
      ending = null;
      hideNotice();
      terminal.focus();
    }
  };
  socket.onclose = ({ code, reason }) => {
    if (code === ENDED) end(reason);
    else if (code === TOO_LARGE) end("too-much");
    else end(ending === "stopped" ? ending : "lost");
  };
}

function end(why) {
  hangUp();
  ending = why;
  // Loading the page again renews the cookie too.
  showNotice(why, why in RETRY ? null : () => location.reload());
  if (why in RETRY) after(RETRY[why], wake);
}

// A phone that has slept may hold a socket that the server gave up long ago.
function wake() {
  if (document.hidden) return;
  if (socket?.readyState === WebSocket.OPEN) {
    send("ping");
    after(PATIENCE.pong, () => end("lost"));
  } else if (!socket && (ending in RETRY || ending === "idle")) {
    connect();
  }
}

const main = document.querySelector("main");
const type = (keys) => send("stdin", keys);
let resizing;

showNotice("loading");
loadFont().then(() => {
  fit();
  terminal.onData(type);
  terminal.onResize(sendSize);
  listenToTouches(main, type);
  main.addEventListener("click", () => terminal.focus());
  addEventListener("resize", () => {
    clearTimeout(resizing);
    resizing = setTimeout(fit, 80);
  });
  // A page that is left may be kept alive for the Back button, socket and all.
  addEventListener("pagehide", () => socket && end("lost"));
  addEventListener("pageshow", wake);
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
  connect();
});
