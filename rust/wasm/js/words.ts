// Events, refusals, views, moves and cards in words.

import { phrase, wrongType } from "./arguments.js";
import { engine } from "./engine.js";
import type { IllegalMove, NotationError } from "./errors.js";
import type {
  Card,
  Event,
  Move,
  NotationFault,
  Refusal,
  RefusedMessage,
  StatusMessage,
  View,
} from "./generated/data.js";
import { json, plain } from "./json.js";

/** English or Russian. */
export type Language = "en" | "ru";

/** The players' names by seat. A seat with none, or a blank one, is called by its number. */
export type Names = readonly (string | null | undefined)[] | null;

const MAX_SEATS = 255;

function namesText(names: unknown): string {
  if (!Array.isArray(names) || names.length > MAX_SEATS) {
    throw wrongType("names", `an array of at most ${MAX_SEATS} strings`, names);
  }
  const tidy = (name: unknown) => (typeof name === "string" ? name.toWellFormed() : (name ?? null));
  return json(
    "names",
    Array.from({ length: names.length }, (_, seat) => tidy(names[seat])),
  );
}

/**
 * The sentence for an event, a refusal or a `refused` message, or the label for a move. For a view,
 * it says what the game is waiting for, or how it ended.
 */
export function describe(
  subject:
    | Event
    | IllegalMove
    | NotationError
    | Refusal
    | RefusedMessage
    | NotationFault
    | View
    | Move,
  language: Language = "en",
  names: Names = null,
): string {
  if (subject instanceof Error && typeof subject.describe === "function") {
    return subject.describe(language, names);
  }
  if (typeof subject === "string") {
    return engine().describeMove(phrase("a move", subject), phrase("language", language));
  }
  return describeAs("any", subject, language, names);
}

/** @internal The sentence for data of a known kind. */
export function describeAs(
  kind: "refusal" | "notation" | "any",
  data: unknown,
  language: Language = "en",
  names: Names = null,
): string {
  const code = phrase("language", language);
  const text = json("the subject", plain("the subject", data));
  return engine().describe(kind, text, code, namesText(names ?? []));
}

/** A card as a reader of the language writes it. */
export function describeCard(card: Card, language: Language = "en"): string {
  return engine().describeCard(phrase("a card", card), phrase("language", language));
}

/** A sentence for each seat whose player has left, run out of time or come, between two statuses. */
export function describeSeats(
  before: StatusMessage,
  after: StatusMessage,
  language: Language = "en",
  names: Names = null,
): string[] {
  const texts = [json("before", before), json("after", after)] as const;
  return engine().describeSeats(...texts, phrase("language", language), namesText(names ?? []));
}
