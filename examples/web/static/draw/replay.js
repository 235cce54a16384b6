// Our misses in the last game, and its replay, which lies over the table until it is closed.

import { lastGame } from "../review.js";
import { state } from "../session.js";
import { label, namesIn, sentence } from "../words.js";
import { drawBoard, fitTo } from "./board.js";
import { cardOf } from "./cards.js";
import { $, $$, el, show } from "./dom.js";

/** The game in the open replay. It stays there even if another game ends meanwhile. */
let replayed = null;

function missesTitle({ misses }) {
  if (misses === null) return label("findingMisses");
  return misses.length ? label("misses", misses.length) : label("noMisses");
}

/** For the ending: a button for each of our misses, and one for the whole replay. */
export function missList() {
  const { room, misses } = lastGame;
  const opener = (count, text) => el("button", { "data-action": "replay", "data-at": count }, text);
  const item = (miss) => el("li", {}, opener(miss.move_count, sentence(miss, namesIn(room))));
  return [
    room.seat !== null && el("h2", {}, missesTitle(lastGame)),
    misses?.length > 0 && el("ol", { id: "misses" }, misses.map(item)),
    opener(0, label("watchReplay")),
  ];
}

function lastMoveText(game, names) {
  if (game.moveCount === 0) return "";
  const [seat, move] = game.history.at(-1);
  return seat === null ? sentence(move) : `${names[seat]}: ${sentence(move)}`;
}

/** Draws the moment that the slider is at, as our seat saw it. */
export function drawReplay() {
  if (!replayed) return;
  const { game, room, misses } = replayed;
  const count = $("#moment").valueAsNumber;
  const moment = game.at(count);
  const view = moment.view(room.seat);
  const names = namesIn(room);
  const events = moment.events(room.seat, Math.max(count - 1, 0));
  const scene = { view, confirmed: view, unknown: [], status: null, room, names };
  const board = drawBoard(scene, count ? events.flatMap((event) => event.transfers) : []);
  const miss = misses?.find(({ move_count }) => move_count === count);
  for (const card of $$(".handle", board)) {
    if (miss?.move.includes(cardOf(card))) card.classList.add("playable");
  }
  fitTo($("#replay"), view);
  show("#replay-board", [...board.childNodes]);
  show("#replay-progress", label("moveOf", count, game.moveCount));
  show("#caption", miss ? el("b", {}, sentence(miss, names)) : lastMoveText(moment, names));

  const option = (other) => el("option", { value: other.move_count }, sentence(other, names));
  const title = el("option", { value: "", disabled: "" }, missesTitle(replayed));
  show("#miss", title, misses?.map(option));
  $("#miss").value = miss?.move_count ?? "";
  $("#miss").hidden = room.seat === null;
}

export function seekReplay(count) {
  $("#moment").value = count;
  drawReplay();
}

export const stepReplay = (moves) => seekReplay($("#moment").valueAsNumber + moves);

export function openReplay(count) {
  replayed = lastGame;
  $("#moment").max = replayed.game.moveCount;
  seekReplay(count);
  $("#replay").showModal();
}

/** The table does not wait for a replay, so the replay tells when it is time to go back. */
export function drawReplayNotice() {
  $("#dealt").hidden = state.room.finished_game !== null;
}

export function listenToReplay() {
  $("#moment").oninput = drawReplay;
  $("#miss").onchange = ({ target }) => seekReplay(target.value);
  $("#replay").onclose = () => {
    if ($("#replay").open) return;
    replayed = null;
    show("#replay-board");
  };
}
