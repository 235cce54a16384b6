// Elements for cards, and their flights across the table.

/** Makes an element. Strings among the children become text, never markup. */
export function el(tagAndClasses, properties = {}, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = Object.assign(document.createElement(tag || "div"), properties);
  element.classList.add(...classes.filter(Boolean));
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

// U+FE0E keeps phones from drawing the suits as emoji.
const SUITS = { c: "♣\ufe0e", d: "♦\ufe0e", h: "♥\ufe0e", s: "♠\ufe0e" };
const COURT = { J: "♞", Q: "♛", K: "♚" };
// Each pip's column (0 to 2) and height (0 to c, in hexadecimal).
const PIPS = {
  2: "10 1c",
  3: "10 16 1c",
  4: "00 20 0c 2c",
  5: "00 20 16 0c 2c",
  6: "00 20 06 26 0c 2c",
  7: "00 20 13 06 26 0c 2c",
  8: "00 20 13 06 26 19 0c 2c",
  9: "00 20 04 24 16 08 28 0c 2c",
  T: "00 20 12 04 24 08 28 1a 0c 2c",
};

const rankText = (rank) => (rank === "T" ? "10" : rank);

/** Writes the cards in a sentence or a move with their suit signs: "Th" becomes "10♥". */
export const pretty = (text) =>
  text.replace(/\b([A2-9TJQK])([cdhs])\b/g, (_, rank, suit) => rankText(rank) + SUITS[suit]);

export const placeKey = ({ area, seat, index }) => [area, seat, index].join(":");

export function face({ card, owner }) {
  const [rank, suit] = card;
  const pip = ([x, height]) => {
    const y = parseInt(height, 16) / 12;
    const element = el(y > 0.5 ? "i.low" : "i", {}, SUITS[suit]);
    Object.assign(element.style, { left: `${x * 50}%`, top: `${y * 100}%` });
    return element;
  };
  const middle = PIPS[rank]
    ? el(".pips", {}, PIPS[rank].split(" ").map(pip))
    : el(COURT[rank] ? ".court" : ".ace", {}, COURT[rank] ?? SUITS[suit]);
  const corner = (style) => el(style, {}, el("b", {}, rankText(rank)), el("i", {}, SUITS[suit]));
  const labels = { role: "img", ariaLabel: pretty(card) };
  const element = el(
    `.card.face.suit-${suit}.seat-${owner}`,
    labels,
    corner(".corner"),
    middle,
    corner(".corner.low"),
  );
  element.dataset.card = `${card}:${owner}`;
  return element;
}

export const back = (owner) => el(`.card.back.seat-${owner}`);

export const findCard = ({ card, owner }) =>
  document.querySelector(`#board [data-card="${card}:${owner}"]`);
export const findPlace = (place) =>
  place && document.querySelector(`#board [data-place="${placeKey(place)}"]`);

const FLIGHT = { duration: 320, easing: "cubic-bezier(.2,.7,.3,1)" };
const flights = new Map();

/** Redraws the board, and flies each card and chip that the events moved from where it was. */
export function animate(events, redraw) {
  const start = (card, place) =>
    ((card && findCard(card)) ?? findPlace(place))?.getBoundingClientRect();
  const moved = events
    .flatMap((event) => event.transfers)
    .flatMap(({ source, target, cards }) =>
      (cards.length ? cards : [null]).map((card) => ({ card, target, from: start(card, source) })),
    );
  const paid = events
    .filter((event) => event.type === "chips_paid")
    .map(({ source, target }) => ({ target, from: start(null, source), isChip: true }));
  redraw();
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;

  const now = performance.now();
  for (const flight of [...moved, ...paid]) {
    const key = flight.card ? JSON.stringify(flight.card) : flight;
    if (flight.from) flights.set(key, { ...flight, began: now });
  }
  // A redraw replaces the elements, so the flights still under way are taken up where they were.
  for (const [key, flight] of flights) {
    if (now - flight.began > FLIGHT.duration) flights.delete(key);
    else fly(flight, now - flight.began);
  }
}

function fly({ card, target, from, isChip }, elapsed) {
  const place = findPlace(target);
  let element = card ? findCard(card) : [...(place?.querySelectorAll(".card") ?? [])].at(-1);
  // What does not show where it lands, such as a chip or a discard, flies as a stand-in.
  const standIn = place && (isChip ? el(".chip.ghost") : !element && card && face(card));
  if (standIn) (element = place.appendChild(standIn)).classList.add("ghost");
  if (!element) return;
  const to = element.getBoundingClientRect();
  const isTurningOver = Math.abs(from.x - to.x) + Math.abs(from.y - to.y) < 4;
  const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
  const frames = isTurningOver ? { scale: ["0 1", "1 1"] } : { translate, zIndex: [9, 9] };
  const animation = element.animate(frames, FLIGHT);
  animation.currentTime = elapsed;
  if (standIn) animation.onfinish = () => standIn.remove();
}
