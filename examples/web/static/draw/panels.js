// What lies over the board: the pause, and the ending with its scores and our misses.

import { lastGame } from "../review.js";
import { state } from "../session.js";
import { label, listOf, sentence } from "../words.js";
import { button, hasSeatComing } from "./controls.js";
import { el } from "./dom.js";
import { missList } from "./replay.js";

export const gameInMatch = () => state.status.game_number - state.status.first_game_number + 1;

function verdict(winners) {
  if (!winners.length) return label("noWinner");
  const names = winners.map((seat) => state.names[seat]);
  return label(winners.length > 1 ? "share" : "wins", listOf(names));
}

function howItEnded() {
  const { view, room, names } = state;
  if (room.went_out !== null) return label("wentOut", names[room.went_out]);
  // The package's second sentence names the winners, as our heading does.
  const [cause] = sentence(view, names).match(/.*?\./);
  const holders = names.filter((_, seat) => view.seats[seat].hand_size > 0);
  return holders.length ? `${cause} ${label("leftHolding", listOf(holders))}` : cause;
}

function scores() {
  const { view, status, names } = state;
  const row = (style, cell, name, score, total) => {
    const texts = status.games === 1 ? [name, score] : [name, score, total];
    return el(
      `tr.${style}`,
      {},
      texts.map((text) => el(cell, {}, text)),
    );
  };
  const ranked = [...names.keys()].sort((one, other) => status.totals[other] - status.totals[one]);
  return el(
    "table",
    {},
    row("", "th", "", label("score"), label("total")),
    ranked.map((n) => row(`seat-${n}`, "td", names[n], view.scores[n], status.totals[n])),
  );
}

function ending() {
  const { view, status } = state;
  const isLast = status.is_over;
  const over = isLast ? label("matchOver") : label("gameOver", gameInMatch());
  const actions = [
    el("a.button", { href: "./" }, label("newGame")),
    view.seat !== null && button("rematch", label("rematch")),
  ];
  const countdown = [`${label("nextDeal")} `, el("time", { "data-clock": "deal" })];
  return el(
    "section.panel",
    { id: "scores", "data-key": "scores" },
    status.games !== 1 && el("p.over", {}, over),
    el("h1", {}, verdict(isLast ? status.winners : view.winners)),
    el("p", {}, howItEnded()),
    scores(),
    lastGame && missList(),
    hasSeatComing() && el("p", {}, label("seatedNext")),
    isLast ? el(".actions", {}, actions) : el("p", {}, countdown),
    status.is_suspended && resumeButton(),
  );
}

const resumeButton = () => state.view.seat !== null && button("resume", label("resume"));

export function panel() {
  const { confirmed, status } = state;
  // The totals come with the status that follows the last move.
  const hasTotals = status.is_over || status.next_game_in !== null;
  if (confirmed.is_over && hasTotals) return ending();
  // Someone who ran out of time needs "I'm back" first.
  const isAway = status.seats[confirmed.seat]?.played_by === "away";
  if (!status.is_suspended || isAway) return null;
  return el("section.panel", { id: "paused" }, el("h1", {}, label("paused")), resumeButton());
}
