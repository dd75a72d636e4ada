// Taps, the mouse and the keyboard.

import { notice } from "./notice.js";
import { send } from "./socket.js";

const KEYS = {
  Enter: "enter", " ": "space", Escape: "escape", Backspace: "backspace", Home: "home", End: "end",
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down",
  PageUp: "pageup", PageDown: "pagedown",
};
const LINE = 48; // pixels that an arrow scrolls
const REPEAT = 60; // milliseconds between the steps of an arrow that is held down

let pressed = 0;
let tabbed = false; // the focus was last moved with Tab, and not by a click
let stepped = false; // the last input was an arrow
let aim = null; // what lay under the finger when it came down

// `screen()` gives the number of the screen that is shown.
export function listen(root, screen) {
  root.classList.toggle("shares", Boolean(navigator.share));
  root.addEventListener("click", (event) => click(event, screen()));
  const type = ({ target }) => send("type", screen(), target.dataset.type, target.value);
  root.addEventListener("input", type);
  // Typing selects the field's own button, which is the one that Enter must press.
  root.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input") && type(event));
  let hovered;
  root.addEventListener("pointermove", ({ target, pointerType }) => {
    const id = target.closest("[data-hover]")?.dataset.tap;
    if (id && id !== hovered && pointerType === "mouse") send("hover", screen(), id);
    hovered = id;
  });
  root.addEventListener("focusin", ({ target }) => {
    if (tabbed && "hover" in target.dataset) send("hover", screen(), target.dataset.tap);
  });
  addEventListener("pointerdown", ({ target }) => {
    tabbed = stepped = false;
    aim = { screen: screen(), tap: target.closest("[data-tap]")?.dataset.tap ?? "" };
  });
  addEventListener("keydown", (event) => root.inert || press(event, root));
}

// The keyboard has one selection: Tab moves the game's own, and after an arrow the focus follows it.
export function focusSelection(root) {
  if (stepped) root.querySelector("button.lifted")?.focus({ preventScroll: true });
}

function click(event, screen) {
  const control = event.target.closest("button, input");
  const { tap = "", share, copy } = control?.dataset ?? {};
  if (share) return navigator.share({ [share.includes(" ") ? "text" : "url"]: share }).catch(() => {});
  if (copy) return copyLink(control);
  if (control && !tap) return;
  // The screen can change between the finger's coming down and its leaving.
  if (event.detail && (aim?.screen !== screen || aim.tap !== tap)) return;
  if (control?.matches(".place[aria-disabled]")) shake(control);
  // A click from a keyboard or a screen reader has no place of its own.
  const box = event.target.getBoundingClientRect();
  const [x, y] = event.detail ? [event.clientX, event.clientY] : [box.x, box.y];
  send("tap", screen, tap, Math.round(x), Math.round(y));
}

function shake(place) {
  place.classList.add("refused");
  setTimeout(() => place.classList.remove("refused"), 250);
}

// On a home network the page is not served over HTTPS, and has no `navigator.clipboard`.
async function copyLink(button) {
  getSelection().selectAllChildren(button.parentNode.querySelector(".url"));
  const copied = await navigator.clipboard?.writeText(button.dataset.copy).then(() => true, () => false);
  if (copied || document.execCommand("copy")) button.textContent = notice("copied");
}

function press(event, root) {
  const { key, target } = event;
  if (key === "Tab") tabbed = true;
  stepped = key.startsWith("Arrow");
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  // One key of the Arabic layout types two letters.
  const name = KEYS[key] ?? ([...key].length === 1 ? key : null);
  if (!name || (target.matches("input") && !["enter", "escape"].includes(name))) return;
  if (["enter", "space"].includes(name) && tabbed && target.matches("button")) {
    if (event.repeat) event.preventDefault();
    return;
  }
  event.preventDefault();
  if (stepped) tabbed = false;
  if (scroll(root.querySelector("main.page, .speech:focus"), name)) return;
  if (event.repeat && (!stepped || event.timeStamp - pressed < REPEAT)) return;
  pressed = event.timeStamp;
  send("key", name);
}

// Scrolling is the browser's, and choosing a row is the game's. True if the key only scrolls.
function scroll(page, key) {
  if (!page) return false;
  const rows = [...page.querySelectorAll(".sheet [data-hover]")];
  const atEnd = !rows.length || rows.at(key === "up" ? 0 : -1).matches(".selected");
  const [screenful, all] = [page.clientHeight - LINE, page.scrollHeight];
  const by = {
    up: atEnd && -LINE, down: atEnd && LINE, pageup: -screenful, pagedown: screenful, home: -all, end: all,
  }[key];
  if (by) page.scrollBy(0, by);
  return key.startsWith("page");
}
