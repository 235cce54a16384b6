// Players for empty seats. The built-in ones use only what their seat knows.

import { number, phrase, wrongType } from "./arguments.js";
import { engine } from "./engine.js";
import { type Game, nativeOf, type SeedOptions } from "./game.js";
import type { Move } from "./generated/data.js";
import { keywords } from "./json.js";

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

/**
 * A built-in bot. Its move depends only on its seed, its number of earlier choices, and what the
 * seat knows.
 */
class BuiltIn implements Bot {
  readonly #settings: [name: string, keywords: string];
  #choicesMade = 0;

  constructor(name: BotName, options: unknown) {
    const given = keywords(options);
    const seed = engine().checkBot(name, given);
    this.#settings = [name, JSON.stringify({ ...JSON.parse(given), seed })];
  }

  static settingsOf(bot: unknown): [name: string, keywords: string] {
    if (typeof bot === "string") return [phrase("a bot", bot), "{}"];
    if (typeof bot === "object" && bot !== null && #settings in bot) return [...bot.#settings];
    throw wrongType("a bot", "given by its name, or be a built-in one", bot);
  }

  choose(game: Game, seat: number): Move {
    const [native, mover] = [nativeOf("game", game), number("seat", seat)];
    const move = engine().botMove(native, mover, ...this.#settings, this.#choicesMade);
    this.#choicesMade += 1;
    return move;
  }
}

/** @internal The name and settings by which a table is given a bot. */
export const settingsOf = BuiltIn.settingsOf;

/** The built-in bots. */
export const bots = {
  /** A bot that picks any legal move, each with the same chance. */
  random: (options?: SeedOptions): Bot => new BuiltIn("random", options),
  /** A bot that picks the move that looks best by rules of thumb. */
  greedy: (options?: GreedyOptions): Bot => new BuiltIn("greedy", options),
  /** A bot that plays out many games for each move, with the hidden cards dealt at random. */
  search: (options?: SearchOptions): Bot => new BuiltIn("search", options),
};
