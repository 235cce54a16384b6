// Players for empty seats. The built-in ones use only what their seat knows.

import { number, phrase, wrongType } from "./arguments.js";
import { engine } from "./engine.js";
import { type Game, nativeOf, type SeedOptions } from "./game.js";
import type { Move } from "./generated/data.js";
import { keywords } from "./json.js";
import { defineOpaque, newIdentity, STATE, setState, stateOf } from "./opaque.js";

const ADVICE = "a bot is not plain data: keep its name and options, and make it again";

/** Anything that chooses moves. */
export interface Bot {
  /** A legal move for a seat that has one. It leaves the game as it is. */
  choose(game: Game, seat: number): Move;
}

/** A built-in bot with its usual settings. */
export type BotName = "random" | "greedy" | "search";

/** The settings of `bots.greedy`. */
export interface GreedyOptions extends SeedOptions {
  /** The chance, from 0 to 1, that it misses a card that it would have played. */
  oversight?: number | undefined;
}

/** The settings of `bots.search`. */
export interface SearchOptions extends GreedyOptions {
  /** How many games it plays out for one move: by default 1,200, and fewer if games are long. */
  playouts?: number | null | undefined;
}

class BotState {
  choicesMade = 0;

  constructor(
    readonly name: BotName,
    readonly keywords: string,
  ) {}
}

/** Its move depends only on its seed, its number of earlier choices, and what the seat knows. */
class BuiltInBot implements Bot {
  declare readonly [STATE]: () => BotState;
  readonly identity = newIdentity(ADVICE);

  static {
    defineOpaque(BuiltInBot.prototype, ADVICE, ["name"]);
  }

  constructor(name: BotName, options: unknown) {
    const given = keywords(options);
    const seed = engine().checkBot(name, given);
    setState(this, new BotState(name, JSON.stringify({ ...JSON.parse(given), seed })));
  }

  get name(): BotName {
    return this[STATE]().name;
  }

  choose(game: Game, seat: number): Move {
    const bot = this[STATE]();
    const native = nativeOf("game", game);
    const mover = number("seat", seat);
    const move = engine().botMove(native, mover, bot.name, bot.keywords, bot.choicesMade);
    bot.choicesMade += 1;
    return move;
  }
}

/** @internal The name and settings by which a table is given a bot. */
export function settingsOf(bot: unknown): [name: string, keywords: string] {
  if (typeof bot === "string") return [phrase("a bot", bot), "{}"];
  const state = stateOf(bot);
  if (state instanceof BotState) return [state.name, state.keywords];
  throw wrongType("a bot", "given by its name, or be a built-in one", bot);
}

/** The built-in bots. */
export const bots = {
  /** A bot that picks any legal move, each with the same chance. */
  random: (options?: SeedOptions): Bot => new BuiltInBot("random", options),
  /** A bot that picks the move that looks best by rules of thumb. */
  greedy: (options?: GreedyOptions): Bot => new BuiltInBot("greedy", options),
  /** A bot that plays out many games for each move, with the hidden cards dealt at random. */
  search: (options?: SearchOptions): Bot => new BuiltInBot("search", options),
};
