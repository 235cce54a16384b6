// The two games' classes.

import { file, phrase } from "./arguments.js";
import { engine } from "./engine.js";
import { adopt, classes, type FileText, Game, nativeOf, type SeedOptions } from "./game.js";
import type {
  Card,
  CardLotteryKeywords,
  CardLotterySetup,
  CardLotteryView,
  RacingDemonKeywords,
  RacingDemonSetup,
  RacingDemonView,
} from "./generated/data.js";
import { GameHandle } from "./handle.js";
import { json, keywords, plain } from "./json.js";

/** What any game starts from, besides its house rules. */
export interface StartOptions extends SeedOptions {
  /** The number of seats: by default 4, or as many as a position lists. */
  players?: number | null | undefined;
}

/** What a dealt game starts from, besides its house rules. */
export interface DealOptions extends StartOptions {
  /** In place of a seed: decks of 52 cards, top card first. */
  decks?: readonly (readonly Card[])[] | null | undefined;
}

/** The house rules of a game's class. */
export type Keywords<Kind extends Game> = Kind extends RacingDemon
  ? RacingDemonKeywords
  : Kind extends CardLottery
    ? CardLotteryKeywords
    : RacingDemonKeywords & CardLotteryKeywords;

const RACE: RacingDemonView["game"] = "racing-demon";
const LOTTERY: CardLotteryView["game"] = "card-lottery";

/** `adopt` passes a constructor the handle of a game that exists already. */
function deal(name: string, options: unknown): GameHandle {
  if (options instanceof GameHandle) return options;
  return new GameHandle(engine().deal(name, keywords(options)));
}

function setUp<Kind extends Game>(name: string, position: unknown, options: unknown): Kind {
  const setup = json("position", plain("position", position));
  return adopt(engine().fromPosition(name, setup, keywords(options)));
}

/** A game of Racing Demon (Nerts): a real-time race, with one deck each. */
export class RacingDemon extends Game<RacingDemonView, RacingDemonSetup> {
  /** Deals from `seed`, from `decks` (one for each seat), or else at random. */
  constructor(options?: DealOptions & RacingDemonKeywords) {
    super(deal(RACE, options));
  }

  /** The American game: `penalty: 2, refill: "any", callOut: "manual"`, unless overridden. */
  static nerts(options?: DealOptions & RacingDemonKeywords): RacingDemon {
    return new RacingDemon({ ...JSON.parse(engine().nerts()), ...JSON.parse(keywords(options)) });
  }

  /** A game from a position set by hand, with the rest filled in from `seed`. */
  static fromPosition(
    position: RacingDemonSetup,
    options?: StartOptions & RacingDemonKeywords,
  ): RacingDemon {
    return setUp(RACE, position, options);
  }

  /** Loads a save. It throws `LoadError` unless that is a valid save of this game. */
  static override fromJson(text: FileText): RacingDemon {
    return adopt(engine().fromJson(file(text), RACE));
  }

  /** Loads a record. It throws `LoadError` unless that is a valid record of this game. */
  static override fromRecord(text: FileText): RacingDemon {
    return adopt(engine().fromRecord(file(text), RACE));
  }

  /** A number to sort cards by: by rank from the ace, and then by suit. */
  static sortKey(card: Card): number {
    return engine().sortKey(RACE, phrase("a card", card));
  }

  /**
   * The host's move for when the players agree that they are stuck: every waste goes back on its
   * stock, and each stock's top card goes to the bottom.
   */
  shift(): void {
    nativeOf("this", this).shift();
  }
}

/** A game of the Card Lottery: a draw for chips, then a beating or a trick-taking game. */
export class CardLottery extends Game<CardLotteryView, CardLotterySetup> {
  /** Deals from `seed`, from `decks` (the banker's and then the dealer's), or else at random. */
  constructor(options?: DealOptions & CardLotteryKeywords) {
    super(deal(LOTTERY, options));
  }

  /** A game from a position set by hand, with the rest filled in from `seed`. */
  static fromPosition(
    position: CardLotterySetup,
    options?: StartOptions & CardLotteryKeywords,
  ): CardLottery {
    return setUp(LOTTERY, position, options);
  }

  /** Loads a save. It throws `LoadError` unless that is a valid save of this game. */
  static override fromJson(text: FileText): CardLottery {
    return adopt(engine().fromJson(file(text), LOTTERY));
  }

  /** Loads a record. It throws `LoadError` unless that is a valid record of this game. */
  static override fromRecord(text: FileText): CardLottery {
    return adopt(engine().fromRecord(file(text), LOTTERY));
  }

  /** A number to sort cards by: by rank up to the ace, and then by suit. */
  static sortKey(card: Card): number {
    return engine().sortKey(LOTTERY, phrase("a card", card));
  }
}

classes.set(RACE, RacingDemon).set(LOTTERY, CardLottery);
