// Keeping the document equal to the server's tree of elements. elements.py describes the tree.

const SVG = new Set(["svg", "use", "path"]);
const shown = new WeakMap(); // for each element, the part of the tree that it shows

// The whole tree, from one in which 0 stands for what has not changed.
export function restore(changes, old) {
  if (changes === 0) return old;
  if (typeof changes === "string") return changes;
  return changes.map((part, index) => (index < 2 ? part : restore(part, old?.[index])));
}

// Elements are kept where they can be, and with them the focus, the scrolling and their motion.
export function patch(parent, children) {
  const spare = [...parent.childNodes];
  const nodes = children.map((child) => {
    const index = spare.findIndex((node) => suits(node, child));
    return index < 0 ? create(child) : spare.splice(index, 1)[0];
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => {
    update(node, children[index]);
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

function suits(node, child) {
  if (typeof child === "string") return node.nodeType === Node.TEXT_NODE;
  const old = shown.get(node);
  return old?.[0] === child[0] && old[1].key === child[1].key;
}

function create(child) {
  if (typeof child === "string") return document.createTextNode(child);
  if (SVG.has(child[0])) return document.createElementNS("http://www.w3.org/2000/svg", child[0]);
  return document.createElement(child[0]);
}

function update(node, child) {
  if (typeof child === "string") {
    if (node.data !== child) node.data = child;
    return;
  }
  const old = shown.get(node);
  if (old === child) return;
  shown.set(node, child);
  const [, attributes, ...children] = child;
  for (const name in old?.[1]) if (!(name in attributes)) node.removeAttribute(name);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "key" || old?.[1][name] === value) continue;
    // The page's policy forbids the style attribute, and allows this.
    if (name === "style") node.style.cssText = value;
    else if (name !== "value") node.setAttribute(name, value);
    else if (node !== document.activeElement) node.value = value;
  }
  patch(node, children);
}
