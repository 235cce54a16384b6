// The bar at the foot of the screen: what is awaited, and the buttons that are needed now.

import { chosenCards, chosenMove } from "../input/moves.js";
import { state } from "../session.js";
import { label, sentence } from "../words.js";
import { el } from "./dom.js";

/** A click on it calls the action of that name, in table.js. */
export const button = (action, text, style = "main", move = null) =>
  el(`button.${style}`, { "data-action": action, "data-move": move }, text);

export const hasSeatComing = () => Number.isInteger(state.room.next_seat);

const prompt = (...lines) => el("p", {}, lines);

function moveButton({ move }) {
  const isNerts = move === "out" && state.room.choices.game === "nerts";
  return button("play", isNerts ? label("callNerts") : sentence(move), "main", move);
}

function stakeForm(stakes) {
  const key = `${state.status.game_number} ${state.view.move_count}`;
  const slid = document.querySelector(`input[data-key="${key}"]`)?.value;
  const value = slid ?? Math.floor(stakes.length / 4);
  const range = { type: "range", min: 0, max: stakes.length - 1, value, "data-key": key };
  const words = { "aria-label": label("stake"), "aria-valuetext": sentence(stakes[value].move) };
  return [el("input", { ...range, ...words }), moveButton(stakes[value])];
}

function raceControls(calls) {
  const { view, status } = state;
  const isStuck = status.seats[view.seat].is_stuck;
  const idleClock = el(
    "small",
    {},
    `${label(status.shifts_left ? "shiftIn" : "stopIn")} `,
    el("time", { "data-clock": "idle" }),
  );
  const stuck = isStuck ? "withdrawStuck" : "sayStuck";
  return [
    prompt(label(isStuck ? "waitingStuck" : "prompt.race"), status.idle_time && idleClock),
    calls.length ? calls : button(stuck, label(stuck), "plain"),
  ];
}

export function controls() {
  const { view, status, names } = state;
  if (view.is_over) return [];
  if (view.seat === null) return prompt(label(hasSeatComing() ? "seatedNext" : "watching"));
  if (status.seats[view.seat].played_by !== "person") {
    return [prompt(label("botPlays")), button("comeBack", label("comeBack"))];
  }
  if (status.is_suspended) return [];
  if (!view.legal_moves.length) return prompt(sentence(view, names));
  if (chosenCards().length) {
    const legal = chosenMove();
    const text = label(view.phase === "race" ? "choosePlace" : "chooseCard");
    return [prompt(text), legal && moveButton(legal)];
  }
  if (view.phase === "stake") return stakeForm(view.legal_moves);
  // The moves that are a single word, but for the one that the stock stands for.
  const words = view.legal_moves.filter(({ move, kind }) => move === kind && kind !== "turn");
  const calls = words.map(moveButton);
  return view.phase === "race"
    ? raceControls(calls)
    : [prompt(label(`prompt.${view.phase}`)), calls];
}
