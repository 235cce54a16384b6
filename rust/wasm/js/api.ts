/// <reference lib="esnext.disposable" preserve="true" />
// All that is public, but for `init`, which each entry adds. tests/public_api.txt pins it.

export { type Bot, type BotName, bots, type GreedyOptions, type SearchOptions } from "./bots.js";
export { Client, type RefusedUpdate, type Update, viewAfter, viewSample } from "./client.js";
export {
  CardRulesError,
  InvariantError,
  LoadError,
  SetupError,
} from "./errors.js";
export {
  type Entry,
  type FileText,
  Game,
  type Json,
  type JsonObject,
  type PlayOptions,
  type Seed,
  type SeedOptions,
} from "./game.js";
export {
  CardLottery,
  type DealOptions,
  type Keywords,
  RacingDemon,
  type StartOptions,
} from "./games.js";
export type * from "./generated/data.js";
export { VERSION } from "./generated/version.js";
export { Match, type MatchOptions, type SaveOptions } from "./match.js";
export { IllegalMove, NotationError } from "./move-errors.js";
export {
  type AnalyseOptions,
  analyse,
  type CardLotteryParts,
  type Hint,
  type Miss,
  type MissKind,
  type RacingDemonParts,
  type Review,
  review,
  type SeatReview,
} from "./review.js";
export type { Language, Names } from "./sentence.js";
export { type Mail, Table, type TableOptions } from "./table.js";
export { describe, describeCard, describeSeats } from "./words.js";
