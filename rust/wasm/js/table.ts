// The referee for games over a network.

import { file, number, time, wrongType } from "./arguments.js";
import { type Bot, type BotName, settingsOf } from "./bots.js";
import { engine } from "./engine.js";
import {
  adopt,
  type FileText,
  type Game,
  handleOfGame,
  type JsonObject,
  type SeedOptions,
} from "./game.js";
import type { StatusMessage, TableMessage } from "./generated/data.js";
import type { NativeHosted, NativeTable } from "./generated/native.js";
import { Handle } from "./handle.js";
import { request } from "./incoming.js";
import { json, keywords, plain, readOnly } from "./json.js";
import { adoptMatch, type Match, partsOfMatch, type SaveOptions } from "./match.js";
import { defineOpaque, newIdentity, STATE, setState } from "./opaque.js";

const ADVICE =
  "a table is not plain data, and holds every hidden card: " +
  "use toJson() to save it, or game.view() for what a seat may see";

/** How a table is run. Times are in seconds, and `seed` decides ties and the bots' choices. */
export interface TableOptions<AsText extends boolean = boolean> extends SeedOptions {
  /** The bot of each seat that starts without a person: a name, or one that `bots` makes. */
  bots?: Readonly<Record<number, BotName | Bot>> | null | undefined;
  /**
   * The longest that a move in the race is held back. Each move is held for this long minus its
   * seat's `roundTrip`, so that a faster connection does not win races. By default it is the longest
   * of the people's recent round trips, up to 0.3.
   */
  window?: number | null | undefined;
  /** Which moves are held back for the window: all (the default), or those to the centre. */
  hold?: "all" | "centre" | undefined;
  /** A bot's mean time for a move, or one for each seat; by default 1.5. */
  botDelay?: number | readonly number[] | Readonly<Record<number, number>> | undefined;
  /** How long a person may take before a bot plays for them: by default 60; null for no limit. */
  moveTime?: number | null | undefined;
  /**
   * How long a race may go without progress before the table shifts the stocks: by default 45; null
   * for no limit.
   */
  idleTime?: number | null | undefined;
  /** How many shifts in a row the table calls before it plays for a seat instead; by default 3. */
  maxShifts?: number | undefined;
  /** The time between the games of a match; by default 10. */
  pause?: number | undefined;
  /** Whether events come with the view after them, for clients that only draw. */
  withViews?: boolean | undefined;
  /** Whether messages come as JSON text, and not as objects. */
  asText?: AsText | undefined;
  /** Whether the table is suspended while no person has a seat. */
  suspendWhenEmpty?: boolean | undefined;
}

/** Messages to send in order, each to a seat or, for null, to the spectators. */
export type Mail<AsText extends boolean = false> = [
  seat: number | null,
  message: AsText extends true ? string : TableMessage,
][];

function settings(options: unknown): string {
  const { bots, ...rest } = options === undefined ? {} : plain("options", options);
  if (bots === undefined || bots === null) return keywords(rest);
  const seated = Object.entries(plain("bots", bots)).filter(([, bot]) => bot !== undefined);
  const pairs = seated.map(([seat, bot]) => [seat, settingsOf(bot)]);
  return keywords({ ...rest, bots: Object.fromEntries(pairs) });
}

function hosted(value: unknown): NativeHosted {
  const game = handleOfGame(value);
  if (game) return engine().NativeHosted.game(game.native);
  const match = partsOfMatch(value);
  if (match) return engine().NativeHosted.match(...match);
  throw wrongType("game", "a game or a Match", value);
}

function open(game: unknown, now: unknown, options: unknown): Handle<NativeTable> {
  const { NativeTable } = engine();
  const given = [time(now), settings(options)] as const;
  return new Handle("table", new NativeTable(hosted(game), ...given));
}

function native(table: Table<boolean>): NativeTable {
  return table[STATE]().native;
}

/** Reads the lines that `src/table.rs` writes. */
function mail<AsText extends boolean>(table: Table<AsText>, text: string): Mail<AsText> {
  const lines = text.split("\n");
  const pairs: [number | null, number][] = JSON.parse(lines.pop() as string);
  const messages = native(table).asText() ? lines : lines.map((line) => JSON.parse(line));
  return pairs.map(([seat, line]) => [seat, messages[line]]);
}

/**
 * The server's side of a game or a match. It checks each client's requests, tells each seat only
 * what that seat may see, runs the clocks and plays the bots.
 *
 * It has no sockets or clock: each call takes the time, in seconds on any clock, and returns the
 * messages to send. Receivers may share a message, so do not change one. After each call, set a
 * timer to call `tick` at `wakeAt`.
 */
export class Table<AsText extends boolean = false> {
  /** @internal */
  declare readonly [STATE]: () => Handle<NativeTable>;
  /** @internal */
  readonly identity = newIdentity(ADVICE);

  /** The same as `free`, for `using`. */
  declare [Symbol.dispose]: () => void;

  static {
    defineOpaque(Table.prototype, ADVICE, ["gameNumber", "isOver", "isSuspended", "wakeAt"]);
  }

  /** A table that plays on a copy of `game`. */
  constructor(game: Game | Match, now: number, options?: TableOptions<AsText>) {
    setState(this, game instanceof Handle ? game : open(game, now, options));
  }

  /**
   * Loads a table. Given `now`, it goes on as if no time had passed since it was saved. It keeps
   * the `asText` setting that it had, unless that is given.
   */
  static fromJson<AsText extends boolean = boolean>(
    text: FileText,
    now: number | null = null,
    options?: { asText?: AsText | null | undefined },
  ): Table<AsText> {
    const given = [file(text), now === null ? null : time(now), keywords(options)] as const;
    return new Table(new Handle("table", engine().NativeTable.fromJson(...given)) as never, 0);
  }

  /** A copy of the game in play, or of the one just finished. It includes every hidden card. */
  get game(): Game {
    return adopt(native(this).game());
  }

  /** A copy of the match, if the table hosts one. It includes every hidden card. */
  get match(): Match | null {
    const whole = native(this).match();
    return whole ? adoptMatch(whole) : null;
  }

  /** The number of the present game, from 1. A rematch continues the count. */
  get gameNumber(): number {
    return native(this).gameNumber();
  }

  /** The `status` message that a client would be sent at `now`. Asking changes nothing. */
  statusAt(now: number): StatusMessage {
    return JSON.parse(native(this).statusAt(time(now)));
  }

  /** Whether the last game has ended. */
  get isOver(): boolean {
    return native(this).isOver();
  }

  /** Whether the table is suspended, with its clocks stopped. */
  get isSuspended(): boolean {
    return native(this).isSuspended();
  }

  /** The host's own data, kept in saves. Assign a whole object to change it. */
  get metadata(): JsonObject {
    return readOnly(native(this).metadata());
  }

  set metadata(value: JsonObject) {
    const text = json("metadata", value);
    native(this).setMetadata(text);
  }

  /** When to call `tick`, on the host's clock; null while nothing will happen by itself. */
  get wakeAt(): number | null {
    return native(this).wakeAt() ?? null;
  }

  /**
   * Handles a client's message: parsed, or as JSON text or bytes. A bad message is answered with
   * `refused`, and never throws.
   *
   * `roundTrip` is the round-trip time in seconds that you have measured for the seat. For a
   * spectator the seat is null; send what is returned to that spectator alone.
   */
  receive(
    seat: number | null,
    message: unknown,
    now: number,
    options?: { roundTrip?: number | undefined },
  ): Mail<AsText> {
    const sender = seat === null ? null : number("seat", seat);
    const given = [time(now), keywords(options)] as const;
    const sent = request(message);
    const table = native(this);
    if ("text" in sent) return mail(this, table.receiveText(sender, sent.text, ...given));
    if ("parsed" in sent) return mail(this, table.receiveParsed(sender, sent.parsed, ...given));
    return mail(this, table.receiveUnreadable(sender, sent.unreadable, ...given));
  }

  /** Does whatever is due, such as bots' moves. An early or a needless call does no harm. */
  tick(now: number): Mail<AsText> {
    return mail(this, native(this).tick(time(now)));
  }

  /** Gives a seat to a person, or back to one. If it has missed moves, it is sent a snapshot. */
  join(seat: number, now: number): Mail<AsText> {
    return mail(this, native(this).join(number("seat", seat), time(now)));
  }

  /**
   * Gives a seat to a bot. Until a person takes it back, it is sent answers but no events. `bot` is
   * the seat's stand-in from now on.
   */
  leave(
    seat: number,
    now: number,
    options?: { bot?: BotName | Bot | null | undefined },
  ): Mail<AsText> {
    const { bot, ...rest } = options === undefined ? {} : plain("options", options);
    const standIn = bot === undefined || bot === null ? null : settingsOf(bot);
    const given = [number("seat", seat), time(now), keywords({ ...rest, bot: standIn })] as const;
    return mail(this, native(this).leave(...given));
  }

  /** Ends the game in play, if there is one, as `stopped`. A match goes on to its next. */
  stop(now: number): Mail<AsText> {
    return mail(this, native(this).stop(time(now)));
  }

  /** Stops every clock, and refuses moves, until `resume`. */
  suspend(now: number): Mail<AsText> {
    return mail(this, native(this).suspend(time(now)));
  }

  /** Restarts the clocks where they stopped. */
  resume(now: number): Mail<AsText> {
    return mail(this, native(this).resume(time(now)));
  }

  /** Ends the game and the match. A game whose play has not begun does not count. */
  finish(now: number): Mail<AsText> {
    return mail(this, native(this).finish(time(now)));
  }

  /**
   * Once the table is over, plays another game or match with the same clients and settings. It may
   * have any number of seats. A deal that this table has played is refused.
   */
  rematch(game: Game | Match, now: number): Mail<AsText> {
    const at = time(now);
    return mail(this, native(this).rematch(hosted(game), at));
  }

  /** The whole table as a save. It includes every hidden card. */
  toJson(options?: SaveOptions): string {
    const given = keywords(options);
    return native(this).toJson(given);
  }

  /** Frees the table's memory now; it cannot be used afterwards. Calling this is optional. */
  free(): void {
    this[STATE]().free();
  }
}
