// A card that is somewhere else on the new screen slides there. table.css has the motion itself.

export function placesOfCards(root) {
  const cards = [...root.querySelectorAll("[data-card]")];
  return new Map(cards.map((card) => [card.dataset.card, { card, box: card.getBoundingClientRect(), rest: rest(card) }]));
}

// Where its place is, whatever motion or lift the card itself has just now.
function rest(card) {
  const { x, y } = card.parentNode.getBoundingClientRect();
  return `${Math.round(x)} ${Math.round(y)}`;
}

export function moveCards(root, places) {
  const monte = root.querySelector(".monte .card")?.getBoundingClientRect();
  let dealt = 0;
  for (const card of root.querySelectorAll("[data-card]")) {
    const was = places.get(card.dataset.card);
    if (was?.card === card && was.rest === rest(card)) continue;
    const source = card.closest(".trick") ? acrossTheTable(card) : card.closest(".hand, .other") && monte;
    const from = was?.box ?? source;
    if (from?.width) slide(card, from, was ? 0 : dealt++);
  }
}

// The opponent's hand is out of sight, beyond the top edge.
function acrossTheTable(card) {
  const { x, width, height } = card.getBoundingClientRect();
  return { x, y: -height, width, height };
}

function slide(card, from, turn) {
  card.classList.remove("moving");
  const to = card.getBoundingClientRect();
  if (!to.width) return;
  const style = {
    "--x": `${from.x + from.width / 2 - to.x - to.width / 2}px`,
    "--y": `${from.y + from.height / 2 - to.y - to.height / 2}px`,
    "--scale": from.width / to.width,
    "--turn": turn,
  };
  for (const [name, value] of Object.entries(style)) card.style.setProperty(name, value);
  card.classList.add("moving");
  card.onanimationend = () => card.classList.remove("moving");
}
