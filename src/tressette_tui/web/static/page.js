// The page: it shows each screen that the server sends, and passes on what the player does.

import { connect, send } from "./socket.js";
import { patch, restore } from "./elements.js";
import { listen } from "./input.js";
import { moveCards, placesOfCards } from "./motion.js";
import { hideNotice, showNotice, speak } from "./notice.js";

const root = document.getElementById("screen");
const spoken = document.getElementById("spoken");
const touch = matchMedia("(pointer: coarse)").matches;
const CELL = 10; // pixels across, in which a letter of the body's text fits with room to spare
const [NARROWEST, WIDEST] = [43, 80]; // cells
// As in the styles: a phone on its side, whose commands take so many pixels beside the screen.
const [LOW, BESIDE] = [matchMedia("(orientation: landscape) and (max-height: 520px)"), 106];

let tree = null;
let facts = {};
const scrolled = new Map(); // how far each page under this one was scrolled
let historyIsMoving = false;

// In cells, which are twice as tall as wide. The server lays out by the width and the shape.
function size() {
  const fit = LOW.matches ? Math.min(WIDEST - 1, (innerWidth - BESIDE) / CELL) : innerWidth / CELL;
  const columns = Math.max(NARROWEST, Math.min(WIDEST, Math.floor(fit)));
  const rows = (columns * innerHeight) / innerWidth / 2;
  return [columns, innerWidth > innerHeight ? Math.ceil(rows) - 1 : Math.ceil(rows)];
}

function show(newFacts, changes) {
  const before = facts;
  const turned = newFacts.screen !== before.screen;
  const places = turned || newFacts.still ? null : placesOfCards(root);
  const focused = root.contains(document.activeElement) && document.activeElement;
  const selected = root.querySelector(".selected");
  if (turned) {
    if (newFacts.depth > before.depth) scrolled.set(before.screen, root.querySelector("main").scrollTop);
    root.replaceChildren();
  }
  [facts, tree] = [newFacts, restore(changes, tree)];
  speak(facts.language);
  document.title = facts.title;
  root.classList.toggle("still", facts.still);
  patch(root, [tree]);
  hideNotice();
  if (places) moveCards(root, places);
  if (spoken.textContent !== facts.spoken) {
    spoken.textContent = facts.spoken;
    root.querySelector(".wordy")?.scrollTo(0, 0);
  }
  if (turned) {
    root.querySelector("main").scrollTop = scrolled.get(facts.screen) ?? 0;
    scrolled.delete(facts.screen);
    root.querySelector("h1").focus({ preventScroll: true });
  } else if (focused && !focused.isConnected) {
    // The card that had the focus has been played. A screen reader would start from the top.
    (root.querySelector(".hand h2") ?? root.querySelector("h1")).focus({ preventScroll: true });
  }
  const nowSelected = root.querySelector(".selected");
  if (!turned && nowSelected !== selected) nowSelected?.scrollIntoView({ block: "nearest" });
  followWithHistory();
}

// The browser's history has an entry for each open page, so that its Back closes one.
function followWithHistory() {
  const depth = history.state?.depth ?? 0;
  if (historyIsMoving) return;
  // An invitation's path has been acted on, and a reload should not act on it again.
  if (location.pathname !== "/" || location.hash) history.replaceState(history.state, "", "/");
  for (let more = depth + 1; more <= facts.depth; more++) history.pushState({ depth: more }, "");
  if (depth > facts.depth) {
    historyIsMoving = true;
    history.go(facts.depth - depth);
  }
}

addEventListener("popstate", () => {
  const ours = historyIsMoving;
  historyIsMoving = false;
  if (ours || (history.state?.depth ?? 0) >= facts.depth) followWithHistory();
  else send("back", facts.screen);
});

let sentSize = "";

function sendSize() {
  if (sentSize !== String(size())) send("size", ...size());
  sentSize = String(size());
}

function query() {
  const [width, height] = size();
  sentSize = String([width, height]);
  return { form: "canvas", width, height, touch: +touch, path: location.pathname + location.hash };
}

// The drawings are put in the page itself, so that no card ever waits for its picture.
async function loadCards() {
  const text = await (await fetch("/static/cards.svg")).text();
  const deck = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  deck.id = "deck";
  deck.setAttribute("aria-hidden", "true");
  for (const child of [...deck.children]) if (!child.matches("defs, symbol")) child.remove();
  document.body.append(deck);
}

function keepLoadingCards() {
  loadCards().catch(() => setTimeout(keepLoadingCards, 2000));
}

showNotice("loading");
keepLoadingCards();
listen(root, () => facts.screen);
addEventListener("resize", sendSize);
connect({ query, show });
