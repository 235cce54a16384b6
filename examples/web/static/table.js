// The page at a table. It knows no rules: it draws the view, and offers the view's legal moves.

import { drawBoard, titleOf } from "./boards.js";
import { animate, el, findCard, findPlace, pretty } from "./cards.js";
import { connect, request, send } from "./connection.js";

const $ = (selector) => document.querySelector(selector);
const PROMPTS = {
  ready: "Look over your cards.",
  race: "Play a marked card, or turn the stock.",
  stake: "Stake chips on the marked prize.",
  deal: "Your deal.",
  reveal: "Call the next prize.",
  lead: "Your lead.",
  answer: "Answer the lead.",
  follow: "Play to the trick.",
};
const ENDINGS = {
  out: "A demon is empty.",
  blocked: "Play is blocked.",
  stopped: "Nobody could get on, so the game was stopped.",
};

let names, status, view, gameNumber;
/** What the latest moves moved. */
let transfers = [];
/** The card that was clicked, while there is a choice of moves for it. */
let chosen = null;
/** What the pointer went down on. A redraw before it comes up would swallow a plain click. */
let pressed = null;

const isSame = (one, other) => one?.card === other?.card && one?.owner === other?.owner;
const ask = (type, fields) =>
  request({ type, game_number: gameNumber, seen: view.move_count, ...fields });
const button = (text, onclick, style = "") => el(`button.${style}`, { onclick }, text);
const label = (move) => pretty(move[0].toUpperCase() + move.slice(1));
/** Names go in last, so that a person called "As" is not taken for a card. */
const withNames = (line) => pretty(line).replace(/@(\d+)/g, (_, seat) => names[seat]);

function play(move) {
  chosen = null;
  ask("move", { move });
  draw();
}

function offer(element, style, action) {
  if (!element) return;
  element.classList.add(style);
  Object.assign(element, { tabIndex: 0, role: "button" });
  element.onpointerdown = (event) => event.button === 0 && (pressed ??= action);
  element.onkeydown = (event) => event.key === "Enter" && event.target === element && action();
}

/** The cards that a move names, which are those to click for it. */
const handles = (legal) => legal.cards.filter(({ card }) => legal.move.includes(card));
const movesOf = (card) =>
  view.legal_moves.filter((legal) => handles(legal).some((c) => isSame(c, card)));

function markMoves() {
  for (const legal of view.legal_moves) {
    for (const card of handles(legal)) {
      const choose = () => ((chosen = isSame(chosen, card) ? null : card), draw());
      offer(findCard(card), "playable", movesOf(card).length > 1 ? choose : () => play(legal.move));
    }
    if (!legal.cards.length && legal.kind !== "stake") {
      // Turning is the stock's click, even when it is the waste that moves.
      const places = [legal.source, ...legal.targets.map((target) => target.place)];
      const place = places.find((place) => place?.area === "stock") ?? legal.source;
      offer(findPlace(place), "clickable", () => play(legal.move));
    }
  }
  if (!chosen) return;
  findCard(chosen).classList.add("chosen");
  for (const { place, move } of movesOf(chosen).flatMap((legal) => legal.targets)) {
    if (place.area !== "table") offer(findPlace(place), "target", () => play(move));
  }
}

function stakeForm(stakes) {
  const slider = el("input", { type: "range", min: 0, max: stakes.length - 1, ariaLabel: "Stake" });
  slider.value = Math.floor(stakes.length / 4);
  const confirm = button("", () => play(stakes[slider.value].move), "main");
  (slider.oninput = () => (confirm.textContent = label(stakes[slider.value].move)))();
  return [slider, confirm];
}

function controls() {
  if (view.end) return [];
  if (view.seat === null) return [el("span", {}, "The seats are taken, so you are watching.")];
  const own = status.seats[view.seat];
  if (own.played_by !== "person") {
    const back = button("I'm back", () => request({ type: "join" }), "main");
    return [el("span", {}, "A bot is playing for you."), back];
  }
  const offered = (legal) => button(label(legal.move), () => play(legal.move), "main");
  const stakes = view.legal_moves.filter((legal) => legal.kind === "stake");
  const words = view.legal_moves.filter(
    (legal) => legal.move === legal.kind && legal.kind !== "turn",
  );
  const isRace = view.phase === "race";
  const stuck = button(own.is_stuck ? "Stuck: waiting for the others" : "I'm stuck", () =>
    ask("stuck"),
  );
  stuck.disabled = own.is_stuck;
  const waiting = `Waiting for ${view.to_move.map((seat) => names[seat]).join(", ")}…`;
  const prompt = view.legal_moves.length ? PROMPTS[view.phase] : waiting;
  return [
    el("span", {}, chosen && isRace ? "Click a marked place for it." : prompt),
    ...(stakes.length ? stakeForm(stakes) : []),
    ...(chosen && !isRace ? movesOf(chosen) : []).map(offered),
    ...words.map(offered),
    ...(isRace ? [stuck] : []),
  ];
}

function scores() {
  const isLast = status.winners.length > 0;
  const winners = isLast ? status.winners : view.winners;
  const verdict = `${winners.map((seat) => names[seat]).join(" and ")} ${winners.length > 1 ? "win" : "wins"}`;
  const row = (cell, style, ...texts) =>
    el(
      `tr.${style}`,
      {},
      texts.slice(0, status.games > 1 ? 3 : 2).map((text) => el(cell, {}, text)),
    );
  const ranked = [...names.keys()].sort((a, b) => status.totals[b] - status.totals[a]);
  return [
    el("h1", {}, isLast ? verdict : `${verdict} game ${gameNumber}`),
    el("p", {}, ENDINGS[view.end] ?? "The cards are played off."),
    el(
      "table",
      {},
      row("th", "", "", "Score", "Total"),
      ranked.map((seat) =>
        row("td", `seat-${seat}`, names[seat], view.scores[seat], status.totals[seat]),
      ),
    ),
    isLast ? el("a.main", { href: "/" }, "New table") : el("p", {}, "The next deal is coming…"),
  ];
}

function draw(events = []) {
  if (!view || !status) return;
  if (chosen && !movesOf(chosen).length) chosen = null;
  $("#game").hidden = false;
  $("#title").textContent =
    titleOf(view) + (status.games > 1 ? ` · ${gameNumber} of ${status.games}` : "");
  const { card, place } = document.activeElement.dataset;
  animate(events, () =>
    $("#board").replaceChildren(...drawBoard(view, { names, status, transfers })),
  );
  markMoves();
  $(`[data-card="${card}"], [data-place="${place}"]`)?.focus({ preventScroll: true });
  const fresh = el("", { id: "controls" }, controls());
  if (!fresh.isEqualNode($("#controls"))) $("#controls").replaceWith(fresh);
  $("#scores").hidden = !view.end;
  if (view.end) $("#scores").replaceChildren(...scores());
}

function toast(text, style = "") {
  Object.assign($("#toast"), { textContent: text, className: style });
  $("#toast").animate({ opacity: [1, 1, 0], offset: [0, 0.85, 1] }, 3000);
}

const handlers = {
  room(room) {
    names = room.names;
    $("#lobby").hidden = room.has_started;
    $("#start").disabled = $("#name").disabled = room.seat === null;
    $("#names").replaceChildren(...names.map((name, seat) => el(`li.seat-${seat}`, {}, name)));
    draw();
  },
  snapshot(message) {
    ({ game_number: gameNumber, view } = message);
    transfers = [];
    $("#log").replaceChildren();
    draw();
  },
  events(message) {
    // Each brings the whole view, so a gap costs only an animation.
    ({ game_number: gameNumber, view } = message);
    transfers = message.events.flatMap((event) => event.transfers);
    $("#log").prepend(...message.lines.map((line) => el("li", {}, withNames(line))).reverse());
    [...$("#log").children].slice(6).forEach((line) => line.remove());
    if (message.events.some((event) => event.type === "shifted")) toast("The stocks are shifted.");
    draw(message.events);
  },
  status(message) {
    status = message;
    draw();
  },
  refused({ code, message, refusal }) {
    if (code !== "lost_race") return toast(withNames(message));
    const card = refusal.move.split(" ")[1];
    toast(`Too late! ${names[refusal.winner]} got there first with the ${pretty(card)}.`, "lost");
    findCard({ card, owner: view.seat })?.animate(
      { rotate: ["0deg", "-9deg", "9deg", "0deg"] },
      350,
    );
  },
  offline: () => toast("Reconnecting…"),
};

document.onpointerup = () => (pressed?.(), (pressed = null));
document.onpointercancel = () => (pressed = null);
$("#link").value = location.href;
$("#link").onfocus = () => $("#link").select();
$("#name").value = localStorage.name ?? "";
$("#name").oninput = () => send({ type: "name", name: (localStorage.name = $("#name").value) });
$("#start").onclick = () => send({ type: "start" });
$(".invite").onclick = async () => {
  try {
    await navigator.clipboard.writeText(location.href);
    toast("The link is copied: send it to a friend.");
  } catch {
    prompt("Send a friend this link", location.href);
  }
};
connect((message) => handlers[message.type]?.(message));
