// The page: it shows each screen that the server sends, and passes on what the player does.

import { callPlayer } from "./attention.js";
import { connect, send } from "./socket.js";
import { patch, restore } from "./elements.js";
import { followWithHistory, onBack } from "./history.js";
import { focusSelection, listen } from "./input.js";
import { moveCards, placesOfCards } from "./motion.js";
import { hideNotice, showNotice, speak } from "./notice.js";
import { playSounds } from "./sound.js";

const root = document.getElementById("screen");
const spoken = document.getElementById("spoken");
const touch = matchMedia("(pointer: coarse)").matches;

let tree = null;
let facts = {};
const scrolled = new Map(); // how far each page under this one was scrolled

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
  root.classList.toggle("still", facts.still);
  patch(root, [tree]);
  hideNotice();
  if (places) moveCards(root, places);
  if (spoken.textContent !== facts.spoken) {
    spoken.textContent = facts.spoken;
    root.querySelector(".speech")?.scrollTo(0, 0);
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
  if (!turned && nowSelected && nowSelected !== selected) {
    // One selection for the keyboard: the focus goes with it. The mouse must not scroll the page.
    if (!nowSelected.matches(":hover")) nowSelected.scrollIntoView({ block: "nearest" });
    if (document.activeElement.matches(".sheet button")) nowSelected.focus({ preventScroll: true });
  }
  focusSelection(root);
  playSounds(root, facts.sound);
  callPlayer(facts);
  followWithHistory(facts);
}

function query() {
  return { touch: +touch, hidden: +document.hidden, path: location.pathname + location.hash };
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
onBack(() => send("back", facts.screen));
connect({ query, show, ended: callPlayer, expecting: () => facts.expecting });
