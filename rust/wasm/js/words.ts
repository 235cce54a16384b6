// Events, refusals, views, moves and cards in words.

import { phrase } from "./arguments.js";
import { engine } from "./engine.js";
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
import { json } from "./json.js";
import { IllegalMove, NotationError } from "./move-errors.js";
import type { Miss, SeatReview } from "./review.js";
import { describeAs, type Language, type Names, namesText } from "./sentence.js";

/**
 * The sentence for an event, a refusal, a `refused` message, a miss or a seat's review, or the label
 * for a move. For a view, it says what the game is waiting for, or how it ended.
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
    | Miss
    | SeatReview
    | Move,
  language: Language = "en",
  names: Names = null,
): string {
  if (subject instanceof IllegalMove || subject instanceof NotationError) {
    return subject.describe(language, names);
  }
  if (typeof subject === "string") {
    return engine().describeMove(phrase("a move", subject), phrase("language", language));
  }
  return describeAs("any", subject, language, names);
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
  return engine().describeSeats(...texts, phrase("language", language), namesText(names));
}
