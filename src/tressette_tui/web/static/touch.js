// A tap becomes a click, and a swipe becomes turns of the mouse wheel.

import { screen, terminal } from "./terminal.js";

const SLOP = 12; // pixels that a tapping finger may slide
const WHEEL_ROWS = 3; // what the game scrolls at each turn
const [LEFT, WHEEL_UP, WHEEL_DOWN] = [0, 64, 65];

export function listenToTouches(element, send) {
  let finger = null;

  function report(button, action = "M") {
    const box = screen.getBoundingClientRect();
    const cell = (share, count) => Math.min(count, Math.max(1, Math.ceil(share * count)));
    const column = cell((finger.x - box.left) / box.width, terminal.cols);
    const row = cell((finger.y - box.top) / box.height, terminal.rows);
    return `\x1b[<${button};${column};${row}${action}`;
  }

  function start({ touches }) {
    const { clientX: x, clientY: y } = touches[0];
    finger = touches.length === 1 ? { x, y, scrolledTo: y, slid: false } : null;
  }

  function move({ touches: [{ clientX: x, clientY: y }] }) {
    if (!finger) return;
    finger.slid ||= Math.hypot(x - finger.x, y - finger.y) > SLOP;
    const step = (WHEEL_ROWS * screen.offsetHeight) / terminal.rows;
    const turns = Math.trunc((y - finger.scrolledTo) / step);
    finger.scrolledTo += turns * step;
    if (turns) send(report(turns > 0 ? WHEEL_UP : WHEEL_DOWN).repeat(Math.abs(turns)));
  }

  function end(event) {
    // Otherwise the browser follows with a mouse click of its own.
    if (event.cancelable) event.preventDefault();
    if (finger && !finger.slid) send(report(LEFT) + report(LEFT, "m"));
    finger = null;
  }

  const handlers = { touchstart: start, touchmove: move, touchend: end };
  for (const [type, handler] of Object.entries(handlers)) {
    const listener = (event) => {
      event.stopPropagation();
      handler(event);
    };
    element.addEventListener(type, listener, { capture: true, passive: false });
  }
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}
