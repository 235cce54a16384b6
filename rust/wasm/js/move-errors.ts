// The errors that a player can cause, which the engine can put into the player's language.

import { CardRulesError } from "./errors.js";
import type {
  Card,
  Move,
  NotationCode,
  NotationFault,
  Refusal,
  RefusalCode,
} from "./generated/data.js";
import { STATE, setState } from "./opaque.js";
import { describeAs, type Language, type Names } from "./sentence.js";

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
  /** @internal */
  declare readonly [STATE]: () => Refusal;

  constructor(message: string, facts: Refusal) {
    super(message);
    setState(this, facts);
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
    return describeAs("refusal", this[STATE](), language, names);
  }

  /** The refusal as plain data, as a table sends it. */
  toDict(): Refusal {
    return { ...this[STATE](), message: this.message };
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
  /** @internal */
  declare readonly [STATE]: () => NotationFault;

  constructor(message: string, facts: NotationFault) {
    super(message);
    setState(this, facts);
    this.code = facts.code;
    this.cards = [...facts.cards];
    this.moves = [...facts.moves];
  }

  /** The reason in English or Russian. `names` is accepted only to match `IllegalMove`. */
  describe(language?: Language, names?: Names): string {
    return describeAs("notation", this[STATE](), language, names);
  }
}
