// The page at a table. It draws the session's state after each change, and passes on the input.

import { init } from "./cardrules.js";
import { drawBoard, fitTo } from "./draw/board.js";
import { controls } from "./draw/controls.js";
import { $, $$, el, patch, show } from "./draw/dom.js";
import { withFlights } from "./draw/flights.js";
import { logLines, note, toast } from "./draw/news.js";
import { gameInMatch, panel } from "./draw/panels.js";
import {
  drawReplay,
  drawReplayNotice,
  listenToReplay,
  openReplay,
  stepReplay,
} from "./draw/replay.js";
import { keepingFocus, listenForKeys } from "./input/keys.js";
import { markMoves, playChoice } from "./input/moves.js";
import { draggedCard, followPointer, listenForPointers } from "./input/pointer.js";
import { keepFinishedGame, lastGame } from "./review.js";
import {
  comeBack,
  openSession,
  redraw,
  redrawClocks,
  sayStuck,
  state,
  tellHost,
} from "./session.js";
import { bindSettings, settings } from "./storage.js";
import { label, translatePage } from "./words.js";

/** What the latest moves moved. */
let transfers = [];

function drawLobby() {
  const { room, names } = state;
  const you = el("em", {}, label("you"));
  const seat = (name, n) => el(`li.seat-${n}`, {}, el("span", {}, name), n === room.seat && you);
  show("#names", names.map(seat));
  $("#start").hidden = room.seat === null;
  $("#watching").hidden = room.seat !== null;
}

function matchTitle() {
  const { games, target_score } = state.status;
  if (target_score) return label("gameTo", gameInMatch(), target_score);
  return games > 1 && label("gameOf", gameInMatch(), games);
}

function drawGame(events) {
  const { view, status } = state;
  fitTo($("#game"), view);
  $("#help").textContent = label(`help.${view.options.variant ?? view.game}`);
  $("#pause").disabled = view.seat === null || status.is_over;
  $("#pause").dataset.action = status.is_suspended ? "resume" : "pause";
  $("#pause").textContent = label($("#pause").dataset.action);
  show("#progress", matchTitle());

  const board = drawBoard(state, transfers);
  markMoves(board, draggedCard());
  keepingFocus(() => {
    $("#board").inert = status.is_suspended || view.is_over;
    $("#board").classList.toggle("paused", status.is_suspended);
    withFlights(events, () => patch($("#board"), board));
    show("#controls", controls());
    show("#panel", panel());
  });
  redrawClocks();
  followPointer();
}

function drawMisses() {
  redraw();
  drawReplay();
}

function draw(updates) {
  const { room, view, status } = state;
  $("#offline").hidden = !state.isOffline;
  if (!room) return;
  document.title = $("#title").textContent = label(room.choices.game);
  keepFinishedGame(room, drawMisses);
  drawReplayNotice();
  $("#last-game").hidden = !lastGame || room.finished_game !== null;
  $("#lobby").hidden = room.has_started;
  $("#game").hidden = $("#pause").hidden = !(view && status);
  const events = updates.filter((update) => update.transfers);
  if (updates.some(({ type }) => type !== "refused")) {
    transfers = events.flatMap((event) => event.transfers);
  }
  if (!room.has_started) drawLobby();
  else if (view && status) drawGame(events);
  updates.forEach(note);
  show("#log", logLines());
}

const ACTIONS = {
  play: (button) => playChoice(button.dataset.move),
  sayStuck: () => sayStuck(false),
  withdrawStuck: () => sayStuck(true),
  comeBack,
  start: () => tellHost({ type: "start" }),
  pause: () => tellHost({ type: "pause" }),
  resume: () => tellHost({ type: "resume" }),
  rematch: () => tellHost({ type: "rematch" }),
  menu: () => $("#menu").showModal(),
  replay: (button) => openReplay(button.dataset.at),
  stepBack: () => stepReplay(-1),
  stepForward: () => stepReplay(1),
  closeReplay: () => $("#replay").close(),
  copy(button) {
    button.previousElementSibling.select();
    // The newer navigator.clipboard is missing from a page served by plain HTTP.
    if (document.execCommand("copy")) toast(label("copied"));
  },
};

await init();
translatePage();
openSession(draw);
listenForPointers();
listenForKeys();
listenToReplay();
setInterval(redrawClocks, 250);
bindSettings((key) => {
  if (key === "name") tellHost({ type: "name", name: settings.name });
  translatePage();
  redraw();
});
for (const link of $$(".link")) {
  link.hidden = !state.roomKey;
  $("input", link).value = location.href;
}
$("#controls").oninput = redraw;
document.onclick = ({ target }) => {
  const button = target.closest("[data-action]");
  if (button) ACTIONS[button.dataset.action](button);
};
