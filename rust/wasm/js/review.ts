// Hints for a running game, and the review of a finished one.

import { number } from "./arguments.js";
import { engine } from "./engine.js";
import { type Game, nativeOf, type SeedOptions } from "./game.js";
import type { CardLottery, RacingDemon } from "./games.js";
import type { Later, Move } from "./generated/data.js";
import { keywords } from "./json.js";

/** The options of `analyse`. */
export interface AnalyseOptions extends SeedOptions {
  /** How many games are played out, by default 1,200. The moves share them, but each gets 30. */
  playouts?: number | null | undefined;
}

/** What a legal move is worth. */
export interface Hint {
  /** The move. */
  move: Move;
  /** How much it adds to the seat's final lead over the others' mean, against greedy's move. */
  gain: number;
  /** The luck of the samples in `gain`, at 95% confidence. */
  margin: number;
}

/** How a move was missed: the first two in the race, and the third in the lottery. */
export type MissKind = "turned_past" | "place_taken" | "better_move" | Later;

/** A move that a seat could have made, and did not. */
export interface Miss {
  /** How it was missed. */
  kind: MissKind;
  /** The seat that missed it. */
  seat: number;
  /** `move` is legal in `game.at(move_count)`. */
  move_count: number;
  /** The move that was missed. */
  move: Move;
  /** The move that was made next. */
  played: Move;
  /** The seat that made that move. */
  played_by: number;
  /** In a race with times, how long the card had fitted. */
  seconds: number | null;
  /** In the lottery, the gain over the move made, as in a `Hint`. */
  gain: number | null;
  /** The margin of that gain. */
  margin: number | null;
}

/** What a score in the race is the sum of. */
export type RacingDemonParts = Record<"centre" | "demon" | "bonuses", number>;

/** What a score in the lottery is the sum of. */
export type CardLotteryParts = Record<"ante" | "prizes" | "renewals" | "fines", number>;

/** How one seat did. */
export interface SeatReview<Parts = RacingDemonParts | CardLotteryParts> {
  /** The seat. */
  seat: number;
  /** From 1. Seats that tie share a place, as do those of a team. */
  place: number;
  /** Its score. */
  score: number;
  /** What the score is the sum of. What the seat lost or paid is below 0. */
  parts: Parts;
  /** The move count at which it went out, if it did. */
  went_out: number | null;
  /** What it missed, in order. */
  missed: Miss[];
}

/** How each seat did in a finished game. */
export interface Review<Parts = RacingDemonParts | CardLotteryParts> {
  /** Each seat. */
  seats: SeatReview<Parts>[];
}

/** Each of a seat's legal moves with its gain over greedy's, best first, from what the seat knows. */
export function analyse(game: Game, seat: number, options?: AnalyseOptions): Hint[] {
  const given = [number("seat", seat), keywords(options)] as const;
  return JSON.parse(engine().analyse(nativeOf("game", game), ...given));
}

/** Each seat's place, score in parts and misses. A running game is refused: this tells secrets. */
export function review(game: RacingDemon, options?: SeedOptions): Review<RacingDemonParts>;
export function review(game: CardLottery, options?: SeedOptions): Review<CardLotteryParts>;
export function review(game: Game, options?: SeedOptions): Review;
export function review(game: Game, options?: SeedOptions): Review {
  const given = keywords(options);
  return JSON.parse(engine().review(nativeOf("game", game), given));
}
