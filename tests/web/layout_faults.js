// What is wrong with the layout of the screen that is shown, as sentences.
() => {
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(`#screen ${selector}`)];
  const box = (part) => part.getBoundingClientRect();
  const name = (part) => `"${(part.ariaLabel ?? part.textContent).slice(0, 30)}"`;
  const isHidden = (part) => part && (getComputedStyle(part).clipPath !== "none" || isHidden(part.parentElement));
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const holds = (a, b) => b.left > a.left - 1 && b.right < a.right + 1 && b.top > a.top - 1 && b.bottom < a.bottom + 1;

  function range(node, start = 0, end = node.length) {
    const made = new Range();
    made.setStart(node, start);
    made.setEnd(node, end);
    return made;
  }

  // Each line of text, without the air that a typeface keeps above and below its letters.
  const lines = [];
  const walker = document.createTreeWalker(document.getElementById("screen"), NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const part = node.parentElement;
    if (!node.data.trim() || isHidden(part)) continue;
    const size = parseFloat(getComputedStyle(part.matches(".fraction") ? part.parentNode : part).fontSize);
    for (const { x, y, width, height } of range(node).getClientRects()) {
      lines.push({ node, part, box: new DOMRect(x, y + height / 2 - 0.45 * size, width, 0.9 * size) });
      if (size < 10 && !part.closest(".card")) faults.push(`${name(part)} is ${size} px`);
    }
  }
  const cards = all(".card:not(.empty)").map((part) => ({ part, box: box(part) })).filter(({ box }) => box.width);

  for (const { part, box: own } of [...lines, ...cards]) {
    const frame = part.parentElement.closest(".card, .command, .option, .speech, .scores, .notices, header, main, footer");
    const room = box(frame);
    if (frame.matches(".page, .speech")) room.height = frame.scrollHeight;
    if (frame.matches(".table")) [room.y, room.height] = [room.bottom - frame.scrollHeight, frame.scrollHeight];
    if (!holds(room, own) || own.left < -1 || own.right > innerWidth + 1) faults.push(`${name(part)} is clipped`);
  }
  const things = [...lines, ...cards];
  things.forEach((a, index) => {
    for (const b of things.slice(index + 1)) {
      const [layerA, layerB] = [a, b].map(({ part }) => part.closest(".speech, .notices, .plaque, header, footer"));
      const sameHolder = a.part.closest(".place, .monte, figure") && a.part.closest(".place, .monte, figure") === b.part.closest(".place, .monte, figure");
      const apart = layerA !== layerB || sameHolder || (a.node && a.node === b.node);
      if (!apart && meet(a.box, b.box)) faults.push(`${name(a.part)} overlaps ${name(b.part)}`);
    }
  });
  for (const button of all("button")) {
    const { width, height } = box(button);
    if (width && Math.min(width, height) < 43.9) faults.push(`${name(button)} is ${width} by ${height} px`);
  }
  for (const { node, part } of lines) {
    const sign = node.data.search(/[-+][0-9]/);
    const left = (at) => box(range(node, at, at + 1)).left;
    if (sign >= 0 && left(sign) > left(sign + 1)) faults.push(`${name(part)} is the wrong way round`);
    const whole = part.matches(".fraction") && part.previousSibling;
    if (/[0-9][⅓⅔]/.test(node.data) || (whole && box(range(whole)).left > box(part).left)) {
      faults.push(`${name(part.parentElement)} is the wrong way round`);
    }
  }
  return [...new Set(faults)];
}
