// The xterm.js that textual-serve ships, set up for the game and sized to the screen.

const FONT = "Tressette Mono";
const LINE_HEIGHT = 1.06; // so that rounding cuts no dots off
const CELL = { width: 1233 / 2048, height: (LINE_HEIGHT * 2384) / 2048 }; // in ems
const COMFORTABLE = 14; // pixels; larger cards are not worth smaller letters than this
const SMALLEST = 6;

export const touch = matchMedia("(pointer: coarse)").matches;

// Columns and rows: those that give larger cards, and the least on its side and upright.
const ROOMY = touch ? [[120, 35], [100, 31]] : [[120, 32], [100, 28]];
const LEAST = touch ? [[80, 23], [43, 42]] : [[80, 24], [43, 38]];

// textual.js builds its terminal in window.onload and exports nothing. Its client is caught as it
// stores the WebGL addon, which it does not draw with and which fails where there is no WebGL.
function borrowTerminal(element) {
  const build = window.onload;
  const unused = { activate() {}, dispose() {} };
  let client;
  Object.defineProperty(Object.prototype, "webglAddon", {
    configurable: true,
    get: () => unused,
    set() {
      client = Object.assign(this, { connect() {}, fit() {} });
    },
  });
  element.className = "textual-terminal";
  element.dataset.fontSize = COMFORTABLE;
  try {
    build();
  } finally {
    delete Object.prototype.webglAddon;
    element.className = "";
    window.onload = null;
  }
  client.socket = { send() {} };
  return client.terminal;
}

// A browser that only imitates a phone's screen misreports device pixels, and the renderer would
// then draw everything twice the size. It is told only the sizes that agree with the screen's.
window.ResizeObserver = class extends ResizeObserver {
  constructor(report) {
    const credible = ({ devicePixelContentBoxSize: size, contentRect }) =>
      !size || Math.abs(size[0].inlineSize - contentRect.width * devicePixelRatio) < 2;
    super((entries) => report(entries.filter(credible)));
  }
};

export const terminal = borrowTerminal(document.getElementById("terminal"));
export const screen = terminal.element.querySelector(".xterm-screen");

terminal.options.lineHeight = LINE_HEIGHT;
terminal.options.theme = { background: "#14553a" };
// A text area that cannot be written in raises no keyboard, and still hears a real one.
Object.assign(terminal.textarea, { readOnly: true, inputMode: "none" });
terminal.attachCustomKeyEventHandler(
  (key) => !(key.ctrlKey || key.metaKey || key.altKey || /^F\d+$/.test(key.key)),
);
document.addEventListener("paste", (event) => event.stopPropagation(), true);

// A glyph drawn before the font is here would stay in the renderer's cache.
export async function loadFont() {
  const weights = ["normal", "bold"];
  await Promise.allSettled(weights.map((weight) => document.fonts.load(`${weight} 1em "${FONT}"`)));
  terminal.options.fontFamily = `"${FONT}", monospace`;
}

export function fit() {
  const { clientWidth: width, clientHeight: height } = document.querySelector("main");
  const sizeFor = ([columns, rows]) =>
    Math.min(width / columns / CELL.width, height / rows / CELL.height);
  const grid =
    ROOMY.find((grid) => sizeFor(grid) >= COMFORTABLE) ??
    LEAST.reduce((best, grid) => (sizeFor(grid) > sizeFor(best) ? grid : best));

  // Cells are whole device pixels. Letters a shade wider than that touch, so Arabic joins.
  const pixel = 1 / devicePixelRatio / CELL.width;
  let columns, rows;
  let pixels = Math.floor(Math.max(SMALLEST, sizeFor(grid)) / pixel);
  do {
    terminal.options.fontSize = (pixels + 0.1) * pixel;
    columns = Math.floor((width * terminal.cols) / screen.offsetWidth);
    rows = Math.floor((height * terminal.rows) / screen.offsetHeight);
  } while ((columns < grid[0] || rows < grid[1]) && --pixels * pixel >= SMALLEST);
  terminal.resize(Math.max(columns, 2), Math.max(rows, 1));
}
