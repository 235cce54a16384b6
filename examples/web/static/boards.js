// Draws a view of either game. Every pile is marked with its place, as moves and events name it.

import { back, el, face, placeKey } from "./cards.js";

function pile(style, place, cards, caption) {
  const element = el(
    `.pile.${style}`,
    {},
    el(".cards", {}, cards),
    caption && el("small", {}, caption),
  );
  element.dataset.place = placeKey(place);
  return element;
}

const styled = (element, style) => (element.classList.add(style), element);
const backs = (count, owner) => Array.from({ length: count }, () => back(owner));
const faces = (cards, owner) => cards.map((card) => face({ card, owner }));
const order = ([rank, suit]) => "cdsh".indexOf(suit) * 13 + "23456789TJQKA".indexOf(rank);
const bySuit = (cards) => cards.toSorted((one, other) => order(one) - order(other));
const stack = (place, size, owner, caption) =>
  pile(`stack.${place.area}`, place, backs(Math.min(size, 3), owner), caption);
const chips = (count) => el("span.chips", {}, el(".chip"), count);

/** The other seats in their order round the table, then the middle, then the viewer's own. */
function layOut(view, drawSeat, middle) {
  const first = (view.seat ?? -1) + 1;
  const seats = view.seats.map((_, step) => drawSeat((first + step) % view.players));
  const own = view.seat === null ? [] : [styled(seats.pop(), "own")];
  return [el(".others", {}, seats), middle, ...own];
}

function seatBox(view, { names, status }, seat, piles, tags = []) {
  const { played_by, is_stuck } = status.seats[seat];
  tags = [...tags, played_by === "away" && "away", is_stuck && "stuck"];
  if (played_by === "bot" && !names[seat].startsWith("Bot")) tags.push("bot playing");
  const score = el("b.score", {}, view.scores[seat]);
  score.dataset.place = placeKey({ area: "purse", seat });
  const labels = tags.filter(Boolean).map((tag) => el("em", {}, tag));
  const title = el("h2", {}, el("span.name", {}, names[seat]), labels, score);
  const box = el(`section.seat.seat-${seat}`, {}, title, el(".row", {}, piles));
  return view.phase !== "race" && view.to_move.includes(seat) ? styled(box, "awaited") : box;
}

function race(view, table) {
  const drawSeat = (seat) => {
    const { demon_top, demon_size, columns, stock_size, waste } = view.seats[seat];
    const top = demon_top ? [face(demon_top)] : [];
    const demon = [...backs(Math.min(demon_size, 3) - top.length, seat), ...top];
    return seatBox(view, table, seat, [
      pile("stack", { area: "demon", seat }, demon, `Demon ${demon_size}`),
      columns.map((all, index) => pile("column", { area: "column", seat, index }, all.map(face))),
      pile("waste", { area: "waste", seat }, waste.map(face), "Waste"),
      stack({ area: "stock", seat }, stock_size, seat, `Stock ${stock_size}`),
    ]);
  };
  // A place for every ace from the start, so that nothing moves under the pointer.
  const centre = Array.from({ length: 4 * view.players }, (_, index) =>
    pile("heap", { area: "centre", index }, (view.centre[index] ?? []).slice(-2).map(face)),
  );
  return layOut(view, drawSeat, el(".middle.centre", {}, centre));
}

function lottery(view, table) {
  const { dealer, banker } = view.options;
  const drawSeat = (seat) => {
    const { hand_size, set_aside_size, shown } = view.seats[seat];
    const isOwn = seat === view.seat;
    const padded = (known, size) => [
      backs(size - known.length, dealer),
      faces(bySuit(known), dealer),
    ];
    const hand = padded(isOwn ? view.hand : shown, hand_size);
    const aside = padded(isOwn ? view.set_aside : [], set_aside_size);
    const piles = [
      pile("hand", { area: "hand", seat }, hand, `Hand ${hand_size}`),
      set_aside_size > 0 && pile("hand.aside", { area: "set_aside", seat }, aside, "Set aside"),
    ];
    const roles = [seat === dealer && "dealer", seat === banker && "banker"];
    return seatBox(view, table, seat, piles, roles);
  };
  // Cards that have just left the game linger until the next move, or nobody would see them.
  const lingering = (place) =>
    table.transfers
      .filter(
        ({ source, target }) => target.area === "discards" && placeKey(source) === placeKey(place),
      )
      .flatMap(({ cards }) => cards.map((card) => styled(face(card), "gone")));
  const spot = (style, place, cards, caption) =>
    pile(style, place, cards.length ? cards : lingering(place), caption);
  const deck = (area, size, owner) => stack({ area }, size, owner, `${size} left`);
  const prizes = view.prizes.map((prize, index) => {
    const card = prize?.card ? face({ card: prize.card, owner: banker }) : back(banker);
    if (prize?.card && !prize.is_face_up) styled(card, "peeked").title = "Face down: you may look";
    const style = index === view.next_slot ? "heap.next" : "heap";
    return spot(style, { area: "prize", index }, prize ? [card] : [], chips(prize?.chips ?? 0));
  });
  const played = view.seats.map(({ played }, seat) =>
    spot("played", { area: "table", seat }, faces(played, dealer), table.names[seat]),
  );
  const pot = el(".pot", {}, chips(view.pot), el("small", {}, "Pot"));
  pot.dataset.place = placeKey({ area: "pot" });
  const discards = stack({ area: "discards" }, view.discards.length, dealer, "Gone");
  const isDrawing = ["stake", "deal", "reveal"].includes(view.phase);
  const decks = [
    deck("bankers_deck", view.bankers_deck_size, banker),
    deck("dealers_deck", view.dealers_deck_size, dealer),
  ];
  const middle = [
    el(".group", {}, isDrawing ? prizes : played),
    el(".group", {}, isDrawing && decks, pot, discards),
  ];
  return layOut(view, drawSeat, el(".middle.lottery", {}, middle));
}

export const titleOf = (view) => (view.game === "racing-demon" ? "Racing Demon" : "Card Lottery");
export const drawBoard = (view, table) => (view.game === "racing-demon" ? race : lottery)(view, table);
