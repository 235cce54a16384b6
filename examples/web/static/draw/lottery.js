// Draws a view of the Card Lottery.

import { CardLottery } from "../cardrules.js";
import { label } from "../words.js";
import { backs, face, handle } from "./cards.js";
import { el, styled } from "./dom.js";
import { layOut, pile, placeKey, seatBox } from "./piles.js";

const LONG_HAND = 18;

const isDrawing = (view) => ["stake", "deal", "reveal"].includes(view.phase);
const faces = (view, cards) => cards.map((card) => face({ card, owner: view.options.dealer }));
const chips = (count) => el("span.chips", {}, el(".chip"), count);
const suitOf = (card) => "cdsh".indexOf(card[1]);
const bySuit = (one, other) =>
  suitOf(one) - suitOf(other) || CardLottery.sortKey(one) - CardLottery.sortKey(other);

function drawSeat(scene, seat) {
  const { view } = scene;
  const { dealer, banker } = view.options;
  const { hand_size, set_aside_size, shown } = view.seats[seat];
  const isOwn = seat === view.seat;
  const fan = (style, area, name, size, known) => {
    const cards = faces(view, known.toSorted(bySuit));
    if (isOwn && !isDrawing(view)) cards.forEach(handle);
    const all = [backs(size - known.length, dealer), cards];
    return pile(style, { area, seat }, all, [el("span", {}, label(name)), size]);
  };
  const handStyle = hand_size > LONG_HAND ? "hand.long" : "hand";
  const piles = [
    fan(handStyle, "hand", "hand", hand_size, isOwn ? view.hand : shown),
    set_aside_size > 0 &&
      fan("aside", "set_aside", "setAside", set_aside_size, isOwn ? view.set_aside : []),
  ];
  const roles = [seat === dealer && "dealer", seat === banker && "banker"];
  return seatBox(scene, seat, piles, isDrawing(view) ? roles : []);
}

/** Cards that have just left the game linger until the next move, or nobody would see them. */
function lingering({ view, confirmed }, place, transfers) {
  const isAhead = view.discards.length > confirmed.discards.length;
  if (isAhead && place.area === "table") {
    const hand = place.seat === view.seat ? confirmed.hand : [];
    const cards = [...confirmed.seats[place.seat].played, ...hand];
    const gone = cards.filter((card) => view.discards.includes(card));
    return faces(view, gone);
  }
  return transfers
    .filter((moved) => moved.target.area === "discards")
    .filter((moved) => placeKey(moved.source) === placeKey(place))
    .flatMap((moved) => moved.cards.map(face));
}

export function drawLottery(scene, transfers) {
  const { view, names } = scene;
  const { dealer, banker } = view.options;
  const spot = (style, place, cards, caption) => {
    const gone = cards.length ? [] : lingering(scene, place, transfers);
    return pile(style, place, [cards, gone.map((card) => styled(card, "gone"))], caption);
  };
  const prizeCards = ({ card, is_face_up }) => {
    if (!card) return backs(1, banker);
    const element = face({ card, owner: banker });
    if (!is_face_up) styled(element, "peeked").title = label("peeked");
    return [element];
  };
  const prize = (prize, index) => {
    const style = index === view.next_slot ? "heap.next" : "heap";
    const cards = prize ? prizeCards(prize) : [];
    return spot(style, { area: "prize", index }, cards, chips(prize?.chips ?? 0));
  };
  const played = ({ played }, seat) =>
    spot("played", { area: "table", seat }, faces(view, played), el("span", {}, names[seat]));
  const stack = (area, size, owner, caption) =>
    pile("stack", { area }, backs(Math.min(size, 3), owner), caption ?? `${size}`);

  const potKey = { "data-place": placeKey({ area: "pot" }) };
  const pot = el(".pot", potKey, chips(view.pot), el("small", {}, label("pot")));
  const stacks = isDrawing(view)
    ? [
        stack("bankers_deck", view.bankers_deck_size, banker),
        stack("dealers_deck", view.dealers_deck_size, dealer),
      ]
    : stack("discards", view.discards.length, dealer, label("discards"));
  const spots = isDrawing(view) ? view.prizes.map(prize) : view.seats.map(played);
  const middle = el(".middle", {}, el(".spots", {}, spots), el(".bank", {}, pot, stacks));
  return layOut(scene, drawSeat, middle);
}
