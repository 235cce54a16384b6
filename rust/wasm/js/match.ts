// Games in a row.

import { file, number as numberArgument, wrongType } from "./arguments.js";
import { engine } from "./engine.js";
import { adopt, classes, type FileText, type Game, type JsonObject, nativeOf } from "./game.js";
import type { Keywords, StartOptions } from "./games.js";
import type { NativeGame, NativeMatch, NativeWholeMatch } from "./generated/native.js";
import { Handle } from "./handle.js";
import { json, keywords, readOnly } from "./json.js";
import { defineOpaque, newIdentity, STATE, setState, stateOf } from "./opaque.js";

const ADVICE =
  "a match is not plain data, and holds every hidden card: " +
  "use toJson() to save it, or game.view() for what a seat may see";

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

/** A native match, and the game that the caller plays on, which is given to each of its calls. */
class MatchHandle<Kind extends Game> extends Handle<NativeMatch> {
  game: Kind;

  constructor(whole: NativeWholeMatch) {
    const game = adopt<Kind>(whole.game());
    super("match", whole.rest());
    this.game = game;
  }
}

function native(match: Match): NativeMatch {
  return match[STATE]().native;
}

function nativeGame(match: Match): NativeGame {
  return nativeOf("game", match.game);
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
export function partsOfMatch(value: unknown): [NativeMatch, NativeGame] | undefined {
  const state = stateOf(value);
  return state instanceof MatchHandle ? [state.native, nativeOf("game", state.game)] : undefined;
}

/** Games in a row, all dealt from one seed. Play `match.game`, and then call `nextGame()`. */
export class Match<Kind extends Game = Game> {
  /** @internal */
  declare readonly [STATE]: () => MatchHandle<Kind>;
  /** @internal */
  readonly identity = newIdentity(ADVICE);

  /** The same as `free`, for `using`. */
  declare [Symbol.dispose]: () => void;

  static {
    defineOpaque(Match.prototype, ADVICE, ["gameNumber", "totals", "isOver"]);
  }

  /** A match of a game's class, with the first game's house rules among the options. */
  constructor(game: new () => Kind, options: MatchOptions & Keywords<Kind>) {
    const whole = game instanceof engine().NativeWholeMatch ? game : start(game, options);
    setState(this, new MatchHandle(whole));
  }

  /** Loads a match, or throws `LoadError`. Its games are played again, to check the scores. */
  static fromJson(text: FileText): Match {
    return adoptMatch(engine().NativeWholeMatch.fromJson(file(text)));
  }

  /** The game in play, or the one just finished. */
  get game(): Kind {
    return this[STATE]().game;
  }

  /** The number of the present game, from 1. */
  get gameNumber(): number {
    return native(this).gameNumber(nativeGame(this));
  }

  /** The most games that will be played. */
  get games(): number | null {
    return JSON.parse(native(this).games(nativeGame(this)));
  }

  /** The total that ends the match. */
  get targetScore(): number | null {
    return JSON.parse(native(this).targetScore(nativeGame(this)));
  }

  /** The scores of each finished game, leaving out any that ended before its play began. */
  get results(): number[][] {
    return JSON.parse(native(this).results(nativeGame(this)));
  }

  /** Each seat's total over the finished games. */
  get totals(): number[] {
    return JSON.parse(native(this).totals(nativeGame(this)));
  }

  /** Each team's total over the finished games, by team number; null without teams. */
  get teamTotals(): number[] | null {
    return JSON.parse(native(this).teamTotals(nativeGame(this)));
  }

  /** Whether the last game has ended. */
  get isOver(): boolean {
    return native(this).isOver(nativeGame(this));
  }

  /** The seats or teams' seats with the highest total, once all is over, if a game counted. */
  get winners(): number[] {
    return JSON.parse(native(this).winners(nativeGame(this)));
  }

  /** The host's own data, kept in saves. Assign a whole object to change it. */
  get metadata(): JsonObject {
    return readOnly(native(this).metadata());
  }

  set metadata(value: JsonObject) {
    const text = json("metadata", value);
    native(this).setMetadata(text);
  }

  /** A copy of the game with this number, from 1. A brief save drops all but the present one. */
  getGame(number: number): Kind {
    const given = json("number", numberArgument("number", number));
    return adopt(native(this).getGame(nativeGame(this), given));
  }

  /** Deals the next game, once this one is over. Any `changes` apply to all later games too. */
  nextGame(changes?: Keywords<Kind>): Kind {
    const given = keywords(changes);
    this[STATE]().game = adopt(native(this).nextGame(nativeGame(this), given));
    return this[STATE]().game;
  }

  /** The match as a save. It includes every hidden card, and the seed of the later deals. */
  toJson(options?: SaveOptions): string {
    const given = keywords(options);
    return native(this).toJson(nativeGame(this), given);
  }

  /** An independent match at the same point. */
  copy(): Match<Kind> {
    return adoptMatch(native(this).copy(nativeGame(this)));
  }

  /** Whether the matches have the same limits, seed and games. */
  equals(other: Match): boolean {
    const theirs = partsOfMatch(other);
    if (!theirs) throw wrongType("other", "a Match", other);
    return native(this).equals(nativeGame(this), ...theirs);
  }

  /** Frees the match's memory now, but not its game's. Calling this is optional. */
  free(): void {
    this[STATE]().free();
  }
}
