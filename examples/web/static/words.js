// Text in the chosen language: the page's labels, and the package's sentences.

import { describe, describeCard } from "./cardrules.js";
import { LABELS } from "./labels.js";
import { settings } from "./storage.js";

/** A label, with the values in place of {0}, {1} and so on. */
export function label(key, ...values) {
  const [english, russian] = LABELS[key];
  return (settings.language === "ru" ? russian : english).replace(/{(\d)}/g, (_, n) => values[n]);
}

/** Fills in each element that has a `data-label`, and names each that has a `data-name`. */
export function translatePage() {
  document.documentElement.lang = settings.language;
  for (const element of document.querySelectorAll("[data-label]")) {
    element.textContent = label(element.dataset.label);
  }
  for (const element of document.querySelectorAll("[data-name]")) {
    element.setAttribute("aria-label", label(element.dataset.name));
  }
}

export const listOf = (names) => new Intl.ListFormat(settings.language).format(names);

/** Each seat's name. In the room a bot's is null, and that of a person who gave none is empty. */
export const namesIn = (room) =>
  room.names.map((name, seat) => name?.trim() || label(name === null ? "bot" : "player", seat + 1));

const SUITS = { c: "♣", d: "♦", h: "♥", s: "♠" };

/** Gives cards their suit signs: "Th" becomes "10♥". U+FE0E keeps phones from drawing an emoji. */
const withSigns = (text) =>
  text
    .replace(/\b([A2-9TJQK])([cdhs])\b/g, (_, rank, suit) => rank.replace("T", "10") + SUITS[suit])
    .replace(/[♣♦♥♠]/g, "$&\ufe0e");

export const cardText = (card) => withSigns(describeCard(card, settings.language));

/** The package's words for a move, an event, a refusal, a view or a miss. */
export function sentence(subject, names = []) {
  // Names go in last, so that a person called "As" is not taken for a card.
  const marks = names.map((_, seat) => `@${seat}`);
  const text = withSigns(describe(subject, settings.language, marks));
  return text.replace(/@(\d+)/g, (_, seat) => names[seat]);
}
