// The error classes. An argument of the wrong type is a plain TypeError.

import type {
  Card,
  Move,
  NotationCode,
  NotationFault,
  Refusal,
  RefusalCode,
} from "./generated/data.js";
import { describeAs, type Language, type Names } from "./words.js";

/** The base of every error that this package defines. */
export class CardRulesError extends Error {
  override name = "CardRulesError";
  /** What is wrong. It is `"state"` for a call that comes at the wrong time. */
  readonly code: string = "state";
}

/** The rules forbid the move, and nothing has changed. It reveals no hidden card. */
export class IllegalMove extends CardRulesError {
  override name = "IllegalMove";
  override readonly code: RefusalCode;
  /** The seat that tried the move; null for the host. */
  readonly seat: number | null;
  /** The move; null for an undo. */
  readonly move: Move | null;
  /** For `lost_race`, the seat whose card got there first. */
  readonly winner: number | null;
  /** For `not_your_turn`, the seat to move. */
  readonly waitingFor: number | null;
  /** The card that the move had to fit on or answer, or the card that had to be led. */
  readonly against: Card | null;
  /** The limit that it broke: the highest stake, or the number of cards, columns or piles. */
  readonly limit: number | null;
  readonly #facts: Refusal;

  constructor(message: string, facts: Refusal) {
    super(message);
    this.#facts = facts;
    this.code = facts.code;
    this.seat = facts.seat;
    this.move = facts.move;
    this.winner = facts.winner;
    this.waitingFor = facts.waiting_for;
    this.against = facts.against;
    this.limit = facts.limit;
  }

  /** The reason in English or Russian, with the players' names by seat. */
  describe(language?: Language, names?: Names): string {
    return describeAs("refusal", this.#facts, language, names);
  }

  /** The refusal as plain data, as a table sends it. */
  toDict(): Refusal {
    return { ...this.#facts, message: this.message };
  }
}

/** The text is not a card or a move. */
export class NotationError extends CardRulesError {
  override name = "NotationError";
  override readonly code: NotationCode;
  /** For `ambiguous_card`, the cards that it could be. */
  readonly cards: Card[];
  /** The moves that an ambiguous text could mean. */
  readonly moves: Move[];
  readonly #facts: NotationFault;

  constructor(message: string, facts: NotationFault) {
    super(message);
    this.#facts = facts;
    this.code = facts.code;
    this.cards = [...facts.cards];
    this.moves = [...facts.moves];
  }

  /** The reason in English or Russian. `names` is accepted only to match `IllegalMove`. */
  describe(language?: Language, names?: Names): string {
    return describeAs("notation", this.#facts, language, names);
  }
}

/** A seat, option, seed, deck, position or other argument has a value that is not allowed. */
export class SetupError extends CardRulesError {
  override name = "SetupError";
  override readonly code = "setup";
  /** Each thing that is wrong; an impossible position may have many. */
  readonly faults: string[];

  constructor(message: string, faults: string[] = [message]) {
    super(message);
    this.faults = faults;
  }
}

/** A save or a record cannot be read. */
export class LoadError extends CardRulesError {
  override name = "LoadError";
  override readonly code = "load";
  /** The line at fault, from 1, where there is one. */
  readonly line: number | null;

  constructor(message: string, line: number | null = null) {
    super(message);
    this.line = line;
  }
}

/** The engine's own state is wrong. This is always a bug in the engine. */
export class InvariantError extends CardRulesError {
  override name = "InvariantError";
  override readonly code = "invariant";
}

/** @internal The error for a report from `src/failure.rs`. */
export function errorFrom(report: string): Error {
  const { kind, message, facts } = JSON.parse(report);
  switch (kind) {
    case "illegal":
      return new IllegalMove(message, facts);
    case "notation":
      return new NotationError(message, facts);
    case "setup":
      return new SetupError(message, facts);
    case "load":
      return new LoadError(message, facts);
    case "invariant":
      return new InvariantError(message);
    case "type":
      return new TypeError(message);
    default:
      return new CardRulesError(message);
  }
}
