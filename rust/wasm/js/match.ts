// Games in a row.

import { file, wrongType } from "./arguments.js";
import { engine } from "./engine.js";
import { adopt, classes, type FileText, type Game, type JsonObject, nativeOf } from "./game.js";
import type { Keywords, StartOptions } from "./games.js";
import type { NativeGame, NativeMatch, NativeWholeMatch } from "./generated/native.js";
import { Handle } from "./handle.js";
import { json, keywords, readOnly } from "./json.js";

/** How long a match lasts. With both limits, it ends at whichever comes first. */
export interface MatchOptions extends StartOptions {
  /** The most games that will be played. */
  games?: number | null | undefined;
  /** In Racing Demon, the total that ends the match. */
  targetScore?: number | null | undefined;
  /** Whether whoever goes out has a card more in their demon from then on. */
  growingDemon?: boolean | undefined;
}

/** How a match or a table is saved. */
export interface SaveOptions {
  /** Whether to keep only the scores of a match's finished games. */
  brief?: boolean | undefined;
}

function start(kind: unknown, options: unknown): NativeWholeMatch {
  const { NativeWholeMatch } = engine();
  const [name] = [...classes].find(([, Class]) => Class === kind) ?? [];
  if (!name) throw wrongType("game", "a game's class, such as RacingDemon", kind);
  return new NativeWholeMatch(name, keywords(options));
}

/** @internal The object for a native match. */
export function adoptMatch<Kind extends Game>(whole: NativeWholeMatch): Match<Kind> {
  return new Match(whole as never, {} as never);
}

/** @internal The native match and its game, if the value is a match. */
export let partsOfMatch: (value: unknown) => [NativeMatch, NativeGame] | undefined;

/** Games in a row, all dealt from one seed. Play `match.game`, and then call `nextGame()`. */
export class Match<Kind extends Game = Game> {
  readonly #handle: Handle<NativeMatch>;
  /** The game that the caller plays on. */
  #game: Kind;

  static {
    partsOfMatch = (value) =>
      typeof value === "object" && value !== null && #handle in value
        ? [value.#handle.native, value.#nativeGame]
        : undefined;
  }

  /** A match of a game's class, with the first game's house rules among the options. */
  constructor(game: new () => Kind, options: MatchOptions & Keywords<Kind>) {
    const whole = game instanceof engine().NativeWholeMatch ? game : start(game, options);
    this.#game = adopt(whole.game());
    this.#handle = new Handle("match", whole.rest());
  }

  /** Loads a match, or throws `LoadError`. Its games are played again, to check the scores. */
  static fromJson(text: FileText): Match {
    return adoptMatch(engine().NativeWholeMatch.fromJson(file(text)));
  }

  get #nativeGame(): NativeGame {
    return nativeOf("game", this.#game);
  }

  /** The game in play, or the one just finished. */
  get game(): Kind {
    return this.#game;
  }

  /** The number of the present game, from 1. */
  get gameNumber(): number {
    return this.#handle.native.gameNumber(this.#nativeGame);
  }

  /** The most games that will be played. */
  get games(): number | null {
    return JSON.parse(this.#handle.native.games(this.#nativeGame));
  }

  /** The total that ends the match. */
  get targetScore(): number | null {
    return JSON.parse(this.#handle.native.targetScore(this.#nativeGame));
  }

  /** The scores of each finished game, leaving out any that ended before its play began. */
  get results(): number[][] {
    return JSON.parse(this.#handle.native.results(this.#nativeGame));
  }

  /** Each seat's total over the finished games. */
  get totals(): number[] {
    return JSON.parse(this.#handle.native.totals(this.#nativeGame));
  }

  /** Each team's total over the finished games, by team number; null without teams. */
  get teamTotals(): number[] | null {
    return JSON.parse(this.#handle.native.teamTotals(this.#nativeGame));
  }

  /** Whether the last game has ended. */
  get isOver(): boolean {
    return this.#handle.native.isOver(this.#nativeGame);
  }

  /** The seats or teams' seats with the highest total, once all is over, if a game counted. */
  get winners(): number[] {
    return JSON.parse(this.#handle.native.winners(this.#nativeGame));
  }

  /** The host's own data, kept in saves. Assign a whole object to change it. */
  get metadata(): JsonObject {
    return readOnly(this.#handle.native.metadata());
  }

  set metadata(value: JsonObject) {
    const text = json("metadata", value);
    this.#handle.native.setMetadata(text);
  }

  /** Deals the next game, once this one is over. Any `changes` apply to all later games too. */
  nextGame(changes?: Keywords<Kind>): Kind {
    const given = keywords(changes);
    this.#game = adopt(this.#handle.native.nextGame(this.#nativeGame, given));
    return this.#game;
  }

  /** The match as a save. It includes every hidden card, and the seed of the later deals. */
  toJson(options?: SaveOptions): string {
    const given = keywords(options);
    return this.#handle.native.toJson(this.#nativeGame, given);
  }

  /** An independent match at the same point. */
  copy(): Match<Kind> {
    return adoptMatch(this.#handle.native.copy(this.#nativeGame));
  }

  /** Whether the matches have the same limits, seed and games. */
  equals(other: Match): boolean {
    const theirs = partsOfMatch(other);
    if (!theirs) throw wrongType("other", "a Match", other);
    return this.#handle.native.equals(this.#nativeGame, ...theirs);
  }

  /** Frees the match's memory now, but not its game's. Calling this is optional. */
  free(): void {
    this.#handle.free();
  }
}
