// What both games draw: piles, each marked with its place as moves and events name it, and seats.

import { label } from "../words.js";
import { el, styled } from "./dom.js";

export const placeKey = ({ area, seat, index }) => [area, seat, index].join(":");

/** The place of the pile that an element is in, if any. */
export function placeOf(element) {
  const key = element?.closest("[data-place]")?.dataset.place;
  if (!key) return null;
  const [area, ...numbers] = key.split(":");
  const [seat, index] = numbers.map((text) => (text ? Number(text) : null));
  return { area, seat, index };
}

export function pile(style, place, cards, caption, attributes = {}) {
  return el(
    `.pile.${style}`,
    { "data-place": placeKey(place), ...attributes },
    el(".cards", {}, cards),
    caption && el("small", {}, caption),
  );
}

export function seatBox({ view, status, room, names }, seat, piles, roles = []) {
  const { played_by, is_stuck } = status?.seats[seat] ?? {};
  const isAway = status && played_by !== "person" && room.names[seat] !== null;
  const tags = [...roles, isAway && "away", is_stuck && "stuck"].filter(Boolean);
  const isAwaited = view.to_move.includes(seat);
  const hasClock = isAwaited && played_by === "person" && !is_stuck;
  const hasTotals = status?.totals.some((total) => total !== 0) && status.games !== 1;
  const title = el(
    "h2",
    {},
    el("span.name", {}, names[seat]),
    tags.map((tag) => el("em", {}, label(tag))),
    hasClock && el("time", { "data-clock": seat }),
    el("b.score", { "data-place": placeKey({ area: "purse", seat }) }, view.scores[seat]),
    hasTotals && el("span.total", { title: label("total") }, `Σ ${status.totals[seat]}`),
  );
  const box = el(`section.seat.seat-${seat}`, {}, title, el(".row", {}, piles));
  return isAwaited && view.phase !== "race" ? styled(box, "awaited") : box;
}

/** The other seats in their order round the table, then the middle, then the viewer's own. */
export function layOut(scene, drawSeat, middle) {
  const { seat, seats, players } = scene.view;
  const boxes = seats.map((_, step) => drawSeat(scene, ((seat ?? -1) + 1 + step) % players));
  const own = seat !== null && styled(boxes.pop(), "own");
  return el("", {}, el(".others", {}, boxes), middle, own);
}
