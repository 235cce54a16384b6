// Games in a row.

import { file, wrongType } from "./arguments.js";
import { engine } from "./engine.js";
import { adopt, classes, type FileText, type Game, type JsonObject, nativeOf } from "./game.js";
import type { Keywords, StartOptions } from "./games.js";
import type { NativeMatch } from "./generated/native.js";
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

function start(kind: unknown, options: unknown): Handle<NativeMatch> {
  const { NativeMatch } = engine();
  const [name] = [...classes].find(([, Class]) => Class === kind) ?? [];
  if (!name) throw wrongType("game", "a game's class, such as RacingDemon", kind);
  return new Handle("match", new NativeMatch(name, keywords(options)));
}

/** @internal The object for a native match. */
export function adoptMatch<Kind extends Game>(native: NativeMatch): Match<Kind> {
  return new Match(new Handle("match", native) as never, {} as never);
}

/** @internal The native match as it stands, if the value is a match. */
export let nativeOfMatch: (value: unknown) => NativeMatch | undefined;

/** Games in a row, all dealt from one seed. Play `match.game`, and then call `nextGame()`. */
export class Match<Kind extends Game = Game> {
  readonly #handle: Handle<NativeMatch>;
  /** The game that the caller plays on. `#now` copies its moves into the native match. */
  #game: Kind;

  static {
    nativeOfMatch = (value) =>
      typeof value === "object" && value !== null && #handle in value ? value.#now : undefined;
  }

  /** A match of a game's class, with the first game's house rules among the options. */
  constructor(game: new () => Kind, options: MatchOptions & Keywords<Kind>) {
    this.#handle = game instanceof Handle ? game : start(game, options);
    this.#game = adopt(this.#handle.native.game());
  }

  /** Loads a match, or throws `LoadError`. Its games are played again, to check the scores. */
  static fromJson(text: FileText): Match {
    return adoptMatch(engine().NativeMatch.fromJson(file(text)));
  }

  get #now(): NativeMatch {
    const { native } = this.#handle;
    native.catchUp(nativeOf("game", this.#game));
    return native;
  }

  /** The game in play, or the one just finished. */
  get game(): Kind {
    return this.#game;
  }

  /** The number of the present game, from 1. */
  get gameNumber(): number {
    return this.#handle.native.gameNumber();
  }

  /** The most games that will be played. */
  get games(): number | null {
    return JSON.parse(this.#handle.native.games());
  }

  /** The total that ends the match. */
  get targetScore(): number | null {
    return JSON.parse(this.#handle.native.targetScore());
  }

  /** The scores of each finished game. */
  get results(): number[][] {
    return JSON.parse(this.#now.results());
  }

  /** Each seat's total over the finished games. */
  get totals(): number[] {
    return JSON.parse(this.#now.totals());
  }

  /** Each team's total over the finished games, by team number; null without teams. */
  get teamTotals(): number[] | null {
    return JSON.parse(this.#now.teamTotals());
  }

  /** Whether the last game has ended. */
  get isOver(): boolean {
    return this.#now.isOver();
  }

  /** The seats with the highest total, or in the teams with the highest, once all is over. */
  get winners(): number[] {
    return JSON.parse(this.#now.winners());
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
    this.#now.nextGame(given);
    this.#game = adopt(this.#handle.native.game());
    return this.#game;
  }

  /** The match as a save. It includes every hidden card, and the seed of the later deals. */
  toJson(options?: SaveOptions): string {
    const given = keywords(options);
    return this.#now.toJson(given);
  }

  /** An independent match at the same point. */
  copy(): Match<Kind> {
    return adoptMatch(this.#now.copy());
  }

  /** Whether the matches have the same limits, seed and games. */
  equals(other: Match): boolean {
    const theirs = nativeOfMatch(other);
    if (!theirs) throw wrongType("other", "a Match", other);
    return this.#now.equals(theirs);
  }

  /** Frees the match's memory now, but not its game's. Calling this is optional. */
  free(): void {
    this.#handle.free();
  }
}
