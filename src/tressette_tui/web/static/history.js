// The browser's Back closes the open page, and leaves the site only from the game's own table.
//
// While a page is open, the browser stands on one extra entry of its history. Chromium skips all
// of a site's entries once one is pushed without a tap since the last Back. So ours is pushed
// once, after a tap, and from then on we only walk back and forward over it.

const onExtra = () => Boolean(history.state?.extra);

let wanted = { back: false, path: location.pathname };
let pushed = onExtra();
let tapped = false;
let walking = false;

function walk(by) {
  walking = true;
  history.go(by);
}

// `facts.back` is whether the game has a use for Back, and `facts.path` is the address to show.
export function followWithHistory(facts = wanted) {
  wanted = facts;
  if (walking) return;
  if (location.pathname + location.hash !== facts.path) history.replaceState(history.state, "", facts.path);
  if (facts.back === onExtra()) return;
  if (pushed) {
    walk(facts.back ? 1 : -1);
  } else if (tapped) {
    history.pushState({ extra: true }, "");
    pushed = true;
  }
}

export function onBack(goBack) {
  addEventListener("popstate", () => {
    if (!walking && !onExtra() && wanted.back) goBack();
    walking = false;
    followWithHistory();
  });
  for (const kind of ["click", "keyup"]) {
    addEventListener(kind, () => {
      tapped ||= navigator.userActivation?.isActive ?? true;
      if (wanted.back) followWithHistory();
    });
  }
  // A visit to another site replaces whatever lay ahead.
  addEventListener("pageshow", () => (pushed = onExtra()));
}
