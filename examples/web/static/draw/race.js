// Draws a view of Racing Demon.

import { label } from "../words.js";
import { backs, face, handle } from "./cards.js";
import { el } from "./dom.js";
import { layOut, pile, placeKey, seatBox } from "./piles.js";

/** Whether one of our moves has brought a card there that only the table can name. */
const isUnknown = ({ unknown }, place) =>
  unknown.some((other) => placeKey(other) === placeKey(place));

function wasteCards(scene, seat) {
  const { waste, waste_size, stock_size } = scene.view.seats[seat];
  const known = waste.map(face);
  const unknown = backs(Math.min(waste_size, scene.view.options.turn_size) - waste.length, seat);
  const hasTurned = stock_size !== scene.confirmed.seats[seat].stock_size;
  return hasTurned ? [...known, ...unknown] : [...unknown, ...known];
}

function drawSeat(scene, seat) {
  const { demon_top, demon_size, columns, stock_size } = scene.view.seats[seat];
  const isOwn = seat === scene.view.seat;
  const held = (card) => (isOwn && card.matches(".face") ? handle(card) : card);
  const topHeld = (cards) => [cards.slice(0, -1), cards.slice(-1).map(held)];
  const keyed = (key, style, place, cards, name, size) => {
    const caption = [name && el("span", {}, name), size, isOwn && el("kbd", {}, key)];
    // The focus can rest on the pile while it has no card to rest on.
    const forKeys = {
      tabindex: -1,
      "data-shortcut": key,
      "aria-label": name ?? label("column", key),
    };
    return pile(style, place, cards, caption, isOwn ? forKeys : {});
  };

  const top = demon_top ? [face(demon_top)] : [];
  const demon = [...backs(Math.min(demon_size, 3) - top.length, seat), ...top];
  const demonName = label(scene.room.choices.game === "nerts" ? "nerts" : "demon");
  const column = (cards, index) => {
    const place = { area: "column", seat, index };
    const elements = isUnknown(scene, place) ? backs(1, seat) : cards.map(face).map(held);
    return keyed(index + 1, "column", place, elements);
  };
  const stock = backs(Math.min(stock_size, 3), seat);
  const waste = topHeld(wasteCards(scene, seat));
  return seatBox(scene, seat, [
    keyed("D", "stack.demon", { area: "demon", seat }, topHeld(demon), demonName, demon_size),
    columns.map(column),
    keyed("W", "waste", { area: "waste", seat }, waste, label("waste")),
    keyed("S", "stack.stock", { area: "stock", seat }, stock, label("stock"), stock_size),
  ]);
}

export function drawRace(scene) {
  const { players, centre } = scene.view;
  // A place for every ace from the start, so that nothing moves under the pointer.
  const piles = Array.from({ length: 4 * players }, (_, index) => {
    const cards = (centre[index] ?? []).slice(-3).map(face);
    return pile("heap", { area: "centre", index }, cards, null, {
      "aria-label": label("centre", index + 1),
    });
  });
  return layOut(scene, drawSeat, el(".middle.centre", {}, piles));
}
