// What covers the table while there is no game, in the language that the game last spoke.

const NOTICES = JSON.parse(document.getElementById("notices").textContent);
const notice = document.getElementById("notice");
const button = notice.querySelector("button");

// With cookies blocked, even looking at the storage throws.
function storage() {
  try {
    return localStorage;
  } catch {
    return {};
  }
}

export function speak(language) {
  if (!Object.hasOwn(NOTICES, language)) return;
  document.documentElement.lang = language;
  document.title = NOTICES[language].title;
  storage().language = language;
}

// With an `action`, the notice has a button for it.
export function showNotice(name, action = null) {
  const says = NOTICES[document.documentElement.lang];
  notice.dir = says.direction;
  notice.querySelector("h1").textContent = says.title;
  notice.querySelector("p").textContent = says[name];
  Object.assign(button, { textContent: says.button, hidden: !action, onclick: action });
  notice.hidden = false;
  if (action) button.focus();
}

export function hideNotice() {
  notice.hidden = true;
}

speak(storage().language);
