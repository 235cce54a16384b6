// All that is public. tests/public_api.txt pins it.

export { type Bot, type BotName, bots, type GreedyOptions, type SearchOptions } from "./bots.js";
export { Client, type RefusedUpdate, type Update, viewAfter } from "./client.js";
export { init } from "./engine.js";
export {
  CardRulesError,
  IllegalMove,
  InvariantError,
  LoadError,
  NotationError,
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
export { VERSION } from "./generated/module.js";
export { Match, type MatchOptions, type SaveOptions } from "./match.js";
export { type Mail, Table, type TableOptions } from "./table.js";
export { describe, describeCard, describeSeats, type Language, type Names } from "./words.js";
