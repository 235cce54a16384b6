// What every game can do.

import { file, number, phrase, viewer, wrongType } from "./arguments.js";
import { engine } from "./engine.js";
import type { Card, End, Event, Move, Phase, Refusal, Setup, View } from "./generated/data.js";
import type { NativeGame } from "./generated/native.js";
import { GameHandle } from "./handle.js";
import { json, keywords, plain, readOnly } from "./json.js";
import { IllegalMove } from "./move-errors.js";
import { defineOpaque, newIdentity, STATE, setState, stateOf } from "./opaque.js";
import { indexes, read } from "./value-buffer.js";

const ADVICE =
  "a game is not plain data, and holds every hidden card: " +
  "use toJson() to save it, or view() for what a seat may see";

/** A whole number below 2**256. As a `number` it must be a safe integer. */
export type Seed = bigint | string | number;

/** A save or a record, as text or as its UTF-8 bytes. */
export type FileText = string | Uint8Array | ArrayBuffer;

/** Anything that JSON can hold. */
export type Json = null | boolean | number | string | readonly Json[] | JsonObject;

/** The host's own data has this shape. */
export interface JsonObject {
  readonly [key: string]: Json;
}

/** A move with its seat, which is null for the host. */
export type Entry = [seat: number | null, move: Move];

/** The options of `play`, `isLegal` and `whyIllegal`. */
export interface PlayOptions {
  /**
   * The `moveCount` that the move's sender had seen. With it, a card that another seat has since
   * beaten to its pile is refused as `lost_race`, and a late move in the lottery as `stale`.
   */
  seen?: number | null | undefined;
}

/** The options of a call that makes random choices. */
export interface SeedOptions {
  /** The seed that decides them; by default, a random one. */
  seed?: Seed | null | undefined;
}

/** A long game's events are fetched in parts, since the engine's memory never shrinks. */
const MOVES_AT_A_TIME = 1024;

function attempt(seat: unknown, move: unknown, options: unknown): [number, string, string?] {
  const mover = number("seat", seat);
  const text = phrase("a move", move);
  return options === undefined ? [mover, text] : [mover, text, keywords(options)];
}

function illegalMove(worded: [string, Refusal] | null): IllegalMove | null {
  return worded && new IllegalMove(...worded);
}

/** @internal Each game's class, by its name in files. `games.ts` fills it in. */
export const classes = new Map<string, new (handle: never) => Game>();

/** @internal The object for a native game, of the class of its kind. */
export function adopt<Adopted extends Game>(native: NativeGame): Adopted {
  const Class = classes.get(native.name()) as new (handle: GameHandle) => Adopted;
  return new Class(new GameHandle(native));
}

/** @internal The handle of a value that is a game. */
export function handleOfGame(value: unknown): GameHandle | undefined {
  const state = stateOf(value);
  return state instanceof GameHandle ? state : undefined;
}

function native(game: Game): NativeGame {
  return game[STATE]().native;
}

/** @internal */
export function nativeOf(name: string, game: unknown): NativeGame {
  const handle = handleOfGame(game);
  if (!handle) throw wrongType(name, "a game", game);
  return handle.native;
}

/** A game of any kind, with its history. Every move is checked; a call that fails changes nothing. */
export abstract class Game<GameView extends View = View, GameSetup extends Setup = Setup> {
  /** @internal */
  declare readonly [STATE]: () => GameHandle;
  /** @internal */
  readonly identity = newIdentity(ADVICE);

  /** The same as `free`, for `using`. */
  declare [Symbol.dispose]: () => void;

  static {
    defineOpaque(Game.prototype, ADVICE, ["players", "phase", "moveCount"]);
  }

  /** @internal */
  constructor(handle: GameHandle) {
    if (!(handle instanceof GameHandle)) {
      throw new TypeError("a game is made by its own class, as in new RacingDemon()");
    }
    setState(this, handle);
  }

  /** Loads a save of either game, or throws `LoadError`. */
  static fromJson(text: FileText): Game {
    return adopt(engine().fromJson(file(text)));
  }

  /** Loads a record of either game, or throws `LoadError`. */
  static fromRecord(text: FileText): Game {
    return adopt(engine().fromRecord(file(text)));
  }

  /** The number of seats. */
  get players(): number {
    return native(this).players();
  }

  /** Every house rule, as a view has them. Spread them to pass them to another game. */
  get options(): GameView["options"] {
    return JSON.parse(native(this).options());
  }

  /** The seats that have a legal move, ascending. */
  get toMove(): number[] {
    return read(native(this).toMove());
  }

  /** What the game is waiting for. */
  get phase(): Phase {
    return native(this).phase() as Phase;
  }

  /** Whether the game has ended. */
  get isOver(): boolean {
    return native(this).isOver();
  }

  /** How the game ended, if it has. */
  get end(): End | null {
    return JSON.parse(native(this).end());
  }

  /** Each seat's score as it stands. */
  get scores(): number[] {
    return JSON.parse(native(this).scores());
  }

  /** The seats with the highest score; empty until the game is over. */
  get winners(): number[] {
    return JSON.parse(native(this).winners());
  }

  /** The number of moves made, the host's included. */
  get moveCount(): number {
    return native(this).moveCount();
  }

  /** Every move made. */
  get history(): Entry[] {
    return JSON.parse(native(this).history());
  }

  /** For each move, the seconds since the deal, without suspensions; null away from a table. */
  get times(): number[] | null {
    return JSON.parse(native(this).times());
  }

  /** For each move, whether a table's bot made it; null away from a table. */
  get byBot(): boolean[] | null {
    return JSON.parse(native(this).byBot());
  }

  /** Whether the last move showed anyone a card that was hidden from them just before. */
  get lastMoveRevealed(): boolean {
    return native(this).lastMoveRevealed();
  }

  /** The host's own data, kept in saves and records. Assign a whole object to change it. */
  get metadata(): JsonObject {
    return readOnly(native(this).metadata());
  }

  set metadata(value: JsonObject) {
    const text = json("metadata", value);
    native(this).setMetadata(text);
  }

  /** The decks dealt, as `decks` takes them; null for a position set by hand. Keep them secret. */
  get decks(): Card[][] | null {
    return JSON.parse(native(this).decks());
  }

  /** A seat's legal moves, in a fixed order. */
  legalMoves(seat: number): Move[] {
    return read(native(this).legalMoves(number("seat", seat)));
  }

  /**
   * The move that a seat's text means in this position, which `play` may still refuse. Throws
   * `NotationError` if the text means no move, or several legal ones.
   */
  parse(seat: number, text: string): Move {
    const given = [number("seat", seat), phrase("text", text)] as const;
    return native(this).parse(...given);
  }

  /** Makes a move, or throws `IllegalMove`. */
  play(seat: number, move: Move, options?: PlayOptions): void {
    const index = options === undefined ? indexes.get(move) : undefined;
    if (index === undefined) {
      const given = attempt(seat, move, options);
      native(this).play(...given);
    } else {
      native(this).playKnown(number("seat", seat), index);
    }
  }

  /** Whether `play` would accept the move. */
  isLegal(seat: number, move: Move, options?: PlayOptions): boolean {
    const given = attempt(seat, move, options);
    return native(this).isLegal(...given);
  }

  /** The `IllegalMove` that `play` would throw, or null. */
  whyIllegal(seat: number, move: Move, options?: PlayOptions): IllegalMove | null {
    const given = attempt(seat, move, options);
    return illegalMove(JSON.parse(native(this).whyIllegal(...given)));
  }

  /**
   * Tries moves that were made at the same moment, in a random order. Returns each seat's refusal,
   * or null if its move was made, in the order tried.
   */
  playTogether(
    moves: Readonly<Record<number, Move>>,
    options?: SeedOptions,
  ): Map<number, IllegalMove | null> {
    const given = [json("moves", plain("moves", moves)), keywords(options)] as const;
    const settled: [number, [string, Refusal] | null][] = JSON.parse(
      native(this).playTogether(...given),
    );
    return new Map(settled.map(([seat, refusal]) => [seat, illegalMove(refusal)]));
  }

  /** Ends the game as `stopped`, scored as it stands. */
  stop(): void {
    native(this).stop();
  }

  /** Takes back the last move, and returns it. */
  undo(): Entry {
    return JSON.parse(native(this).undo());
  }

  /** All that a seat sees now, or a spectator for null. */
  view(seat: number | null = null): GameView {
    return read(native(this).view(viewer(seat)));
  }

  /** What a seat, or a spectator for null, saw happen after the first `since` moves. */
  events(seat: number | null = null, since = 0): Event[] {
    const events: Event[] = [];
    let from = number("since", since);
    do {
      const part = native(this).events(viewer(seat), from, MOVES_AT_A_TIME);
      for (const event of JSON.parse(part)) events.push(event);
      from += MOVES_AT_A_TIME;
    } while (from < this.moveCount);
    return events;
  }

  /**
   * A game that looks the same to a seat, with the cards that it has not seen dealt again at
   * random. A bot can search such samples without cheating.
   */
  sample(seat: number, options?: SeedOptions): this {
    const given = keywords(options);
    return adopt(native(this).sample(number("seat", seat), given));
  }

  /** A number to sort cards by: by rank as this game counts it, and then by suit. */
  sortKey(card: Card): number {
    return engine().sortKey(native(this).name(), phrase("a card", card));
  }

  /** The present position, as `fromPosition` takes it. It includes every hidden card. */
  toPosition(): GameSetup {
    return JSON.parse(native(this).toPosition());
  }

  /** The game as a save, which is JSON. It includes every hidden card. */
  toJson(): string {
    return native(this).toJson();
  }

  /** The game as a record, which is text for people to read. It includes every hidden card. */
  toRecord(): string {
    return native(this).toRecord();
  }

  /** Throws `InvariantError` unless every card is in one place and all else adds up. */
  checkInvariants(): void {
    native(this).checkInvariants();
  }

  /** A copy of the game as it was after its first `n` moves. */
  at(n: number): this {
    return adopt(native(this).at(number("n", n)));
  }

  /** An independent game with the same history. */
  copy(): this {
    return adopt(native(this).copy());
  }

  /** Whether the games have the same options, first position and history. */
  equals(other: Game): boolean {
    const theirs = nativeOf("other", other);
    return native(this).equals(theirs);
  }

  /** Frees the game's memory now; it cannot be used afterwards. Calling this is optional. */
  free(): void {
    this[STATE]().free();
  }
}
