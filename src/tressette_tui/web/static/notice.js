// What covers the table while there is no game, in the language that the game last spoke.

const NOTICES = JSON.parse(document.getElementById("notices").textContent);
const cover = document.getElementById("notice");
const screen = document.getElementById("screen");
const button = cover.querySelector("button");
const html = document.documentElement;

// With cookies blocked, even looking at the storage throws.
function storage() {
  try {
    return localStorage;
  } catch {
    return {};
  }
}

export function speak(language) {
  if (!Object.hasOwn(NOTICES, language) || language === html.lang) return;
  Object.assign(html, { lang: language, dir: NOTICES[language].direction });
  storage().language = language;
}

export function notice(name) {
  return NOTICES[html.lang][name];
}

// With an `action`, the notice has a button for it.
export function showNotice(name, action = null, label = notice("button")) {
  cover.querySelector("h1").textContent = document.title = notice("title");
  cover.querySelector("p").textContent = notice(name) ?? notice("failed");
  Object.assign(button, { textContent: label, hidden: !action, onclick: action });
  [cover.hidden, screen.inert] = [false, true];
  if (action) button.focus();
}

// Safari 26 can load a page from a numeric address, and yet fail to open a socket there.
export function offerLocalName() {
  const name = cover.dataset.localName;
  if (!name || !/^[\d.]+$|^\[/.test(location.hostname)) return;
  const url = Object.assign(new URL(location), { hostname: name });
  showNotice("by-name", () => location.assign(url), url.host);
}

export function hideNotice() {
  [cover.hidden, screen.inert] = [true, false];
}

speak(storage().language);
