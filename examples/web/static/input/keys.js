// The keyboard. A key only clicks on something, so it can do just what a pointer can.

import { $, $$ } from "../draw/dom.js";
import { choose } from "./moves.js";

const STOPS = "#board:not([inert]) [tabindex='0'], #controls button";
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

let isUsingKeys = false;

const topOf = (pile) => $$(".handle", pile).at(-1);
const mainButton = () => $("#panel .main") ?? $("#controls .main");
const firstCard = () => $(".playable") ?? $(".handle");

function activate(element) {
  element.focus();
  element.click();
  // If that chose a card in a race, its places come next.
  $(".pile[role=button]:is(.heap, .column)")?.focus();
}

/** What the key does, if anything. It goes by the key's position, so it suits any alphabet. */
function actionOf({ key, code, target }) {
  const letter = code.replace(/^(Key|Digit|Numpad)/, "");
  const pile = $(`#board:not([inert]) [data-shortcut="${letter}"]`);
  if (pile) return () => activate(topOf(pile) ?? pile);
  if (letter === "P") return () => $("#pause:enabled")?.click();
  if (key === "Escape") return () => choose([]);
  if (key === "ArrowUp") return () => firstCard()?.focus();
  if (key === "ArrowDown") return () => $("#controls button")?.focus();
  if (key in STEPS && !target.matches("input")) {
    const stops = $$(STOPS);
    return () => stops.at((stops.indexOf(target) + STEPS[key]) % stops.length)?.focus();
  }
  if (["Enter", " "].includes(key) && target.closest("#board")) return () => activate(target);
}

function onKey(event) {
  isUsingKeys = true;
  const isForBrowser = event.ctrlKey || event.metaKey || event.altKey;
  if (isForBrowser || $("#game").hidden || $("dialog[open]")) return;
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || event.key in STEPS) action();
}

/** Calls `redraw`. If that takes the focused thing away, the focus goes to the next best. */
export function keepingFocus(redraw) {
  const pile = document.activeElement.closest(".own .pile");
  redraw();
  const focused = document.activeElement;
  const isLost = focused === document.body || focused.tabIndex < 0 || focused.closest("[inert]");
  if (!isUsingKeys || !isLost) return;
  const sameCards = pile?.matches(".hand") ? firstCard() : pile && topOf(pile);
  for (const next of [sameCards, mainButton(), pile, firstCard()]) {
    next?.focus({ preventScroll: true });
    if (next === document.activeElement) return;
  }
}

export function listenForKeys() {
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", () => {
    isUsingKeys = false;
  });
}
