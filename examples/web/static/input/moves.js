// Turns a click or a drop into a move. The view's legal moves say what may go where, and the
// client gives the reason for anything else.

import { RacingDemon } from "../cardrules.js";
import { cardOf } from "../draw/cards.js";
import { $, $$ } from "../draw/dom.js";
import { placeKey, placeOf } from "../draw/piles.js";
import { play, redraw, state } from "../session.js";
import { settings } from "../storage.js";

/** What a card with no move was most likely meant for. It is tried, to hear why it is refused. */
const VERBS = { ready: "centre", race: "centre", answer: "beat", follow: "follow", lead: "lead" };

/** The cards that were clicked, while they leave a choice of moves. */
let chosen = [];

/** The cards that a move names, without any that lie on them. */
const named = ({ cards, move }) => cards.map(({ card }) => card).filter((c) => move.includes(c));
const movesWith = (cards) =>
  state.view.legal_moves.filter((legal) => cards.every((card) => named(legal).includes(card)));
const movesOf = (cards) => movesWith(cards).filter((legal) => named(legal).length === cards.length);
const targetsOf = (cards) => (cards.length ? movesOf(cards).flatMap((legal) => legal.targets) : []);

export const chosenCards = () => chosen;
export const chosenMove = () => movesOf(chosen)[0];

export function choose(cards) {
  chosen = cards;
  redraw();
}

export function playChoice(move) {
  chosen = [];
  play(move);
}

/** The card together with those chosen, if they can make one move, and otherwise alone. */
function withChosen(card) {
  const cards = [...new Set([...chosen, card])];
  return movesWith(cards).length ? cards : [card];
}

/** Every spot on the lottery's table is as good as our own, and all the centre suits a new pile. */
function targetAt(cards, place) {
  return targetsOf(cards).find(({ place: target }) => {
    const isWide = target.area === "table" || target.index === state.view.centre?.length;
    const isSameArea = target.area === place.area && target.area !== "column";
    return placeKey(target) === placeKey(place) || (isWide && isSameArea);
  });
}

function pick(card) {
  const cards = withChosen(card);
  const moves = movesWith(cards);
  if (!moves.length) playChoice(`${VERBS[state.view.phase]} ${card}`);
  else if (moves.length === 1 && movesOf(cards).length) playChoice(moves[0].move);
  else choose(cards);
}

/** Puts a card on a place, which is null for bare felt. */
export function drop(card, place) {
  const cards = withChosen(card);
  const target = place && targetAt(cards, place);
  const isOwnColumn = place?.area === "column" && place.seat === state.view.seat;
  const isCentrePile = place?.area === "centre" && place.index < state.view.centre.length;
  if (target) playChoice(target.move);
  else if (isOwnColumn || isCentrePile) playChoice(`${place.area} ${card} ${place.index}`);
  else if (place?.area === "table") pick(card);
  else choose([]);
}

export function clickBoard(element) {
  if (!element.matches("#board:not([inert]) *")) return;
  const place = placeOf(element);
  const card = element.closest(".handle") && cardOf(element.closest(".handle"));
  const target = place && targetAt(chosen, place);
  const turn = element.closest(".turnable");
  if (chosen.includes(card)) choose(chosen.filter((other) => other !== card));
  else if (target) playChoice(target.move);
  else if (card) pick(card);
  else if (turn) playChoice("turn");
  else if (chosen.length) drop(chosen[0], place);
}

/** Sort keys go by rank and then by suit, so the next card of a suit is four on. */
function fitsCentre(card) {
  const key = RacingDemon.sortKey(card);
  return state.view.centre.some((pile) => RacingDemon.sortKey(pile.at(-1).card) + 4 === key);
}

/**
 * A run can move for ever between twins, the two cards of one rank and colour, and a whole column
 * between spaces. That gains nothing, unless it uncovers a card for the centre.
 */
function isPointless({ kind, source, number, cards }) {
  if (kind !== "column" || source.area !== "column") return false;
  const { columns } = state.view.seats[source.seat];
  const uncovered = columns[source.index].at(-cards.length - 1);
  const isToSpace = columns[number].length === 0;
  return uncovered ? !isToSpace && !fitsCentre(uncovered.card) : isToSpace;
}

/** Marks a fresh board with what can be done on it. `dragged` is a card, or null. */
export function markMoves(board, dragged) {
  const pileAt = (place) => $(`[data-place="${placeKey(place)}"]`, board);
  const offer = (pile) => Object.assign(pile, { tabIndex: 0, role: "button" });
  if (!movesWith(chosen).length) chosen = [];
  for (const element of $$(".handle", board)) {
    const card = cardOf(element);
    element.ariaPressed = chosen.includes(card);
    const isUseful = movesWith([...chosen, card]).some((legal) => !isPointless(legal));
    element.classList.toggle("playable", settings.hints && isUseful);
  }
  for (const { place } of targetsOf(dragged ? withChosen(dragged) : chosen)) {
    offer(pileAt(place)).classList.toggle("target", settings.hints);
  }
  const turn = state.view.legal_moves.find((legal) => legal.kind === "turn");
  if (turn) offer(pileAt(turn.source)).classList.add("turnable");
}
