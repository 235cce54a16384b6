// One seat's end of a connection to a table.

import { phrase, time } from "./arguments.js";
import { engine } from "./engine.js";
import { adopt, type Game, type SeedOptions } from "./game.js";
import type {
  Event,
  Move,
  Place,
  RefusedMessage,
  StatusMessage,
  TableRequest,
  View,
} from "./generated/data.js";
import type { NativeClient } from "./generated/native.js";
import { Handle } from "./handle.js";
import { tableMessage } from "./incoming.js";
import { json, jsonOfEach, keywords, plain } from "./json.js";
import { defineOpaque, newIdentity, STATE, setState } from "./opaque.js";
import { Snapshots } from "./snapshot.js";
import { read } from "./value-buffer.js";

const ADVICE = "a client is not plain data: use its view, predicted or status";

/** The table's refusal of one of a client's requests. */
export interface RefusedUpdate extends RefusedMessage {
  /** The refused move, and then the later moves that depended on it. */
  taken_back: Move[];
}

/** Something to show: an event, a refusal, or a whole view to redraw. Only a view has no `type`. */
export type Update = Event | RefusedUpdate | (View & { type?: undefined });

class ClientHandle extends Handle<NativeClient> {
  readonly snapshots = new Snapshots();
}

function native(client: Client): NativeClient {
  return client[STATE]().native;
}

function snapshot<Data>(client: Client, name: string, get: (native: NativeClient) => Data): Data {
  const { native, snapshots } = client[STATE]();
  return snapshots.get(name, () => get(native));
}

/** Makes a call that may change the client, and returns its requests. */
function change(client: Client, call: (native: NativeClient) => string): TableRequest[] {
  const { native, snapshots } = client[STATE]();
  snapshots.expire();
  return JSON.parse(call(native));
}

/**
 * A player's side of a connection to a `Table`. It keeps the seat's view up to date, predicts the
 * result of the seat's own moves, and resends requests that get lost.
 *
 * It has no socket or clock: each call takes the time, in seconds on any clock, and returns the
 * requests to send. After each call, set a timer to call `tick` at `wakeAt`.
 *
 * `view`, `predicted`, `unknown` and `status` are frozen, and each is the same object until it
 * changes. So is each part of one.
 */
export class Client {
  /** @internal */
  declare readonly [STATE]: () => ClientHandle;
  /** @internal */
  readonly identity = newIdentity(ADVICE);

  /** The same as `free`, for `using`. */
  declare [Symbol.dispose]: () => void;

  static {
    defineOpaque(Client.prototype, ADVICE, ["gameNumber", "wakeAt"]);
  }

  /** A request with no answer is sent again after `resendAfter` seconds, by default 1. */
  constructor(options?: { resendAfter?: number | undefined }) {
    const { NativeClient } = engine();
    setState(this, new ClientHandle("client", new NativeClient(keywords(options))));
  }

  /** The view as the table has confirmed it; null before the first snapshot. */
  get view(): View | null {
    return snapshot(this, "view", (native) => read(native.view()));
  }

  /** The view with this client's unanswered moves already made, which is the one to draw. */
  get predicted(): View | null {
    return snapshot(this, "predicted", (native) => read(native.predicted()));
  }

  /** The places in `predicted` where those moves uncovered a card that is not known yet. */
  get unknown(): Place[] {
    return snapshot(this, "unknown", (native) => JSON.parse(native.unknown()));
  }

  /** The table's number for the game in the view. */
  get gameNumber(): number | null {
    return JSON.parse(native(this).gameNumber());
  }

  /** The newest `status` message. */
  get status(): StatusMessage | null {
    return snapshot(this, "status", (native) => JSON.parse(native.status()));
  }

  /** The newest `status` message, with its clocks counted down to `now`. */
  statusAt(now: number): StatusMessage | null {
    return JSON.parse(native(this).statusAt(time(now)));
  }

  /** When to call `tick`; null while nothing is unanswered. */
  get wakeAt(): number | null {
    return native(this).wakeAt() ?? null;
  }

  /** Takes the updates that have come since the last call, in order. Each is returned once. */
  takeUpdates(): Update[] {
    return JSON.parse(native(this).takeUpdates());
  }

  /** Asks the table for everything that was missed. Call it each time a connection opens. */
  connect(now: number): TableRequest[] {
    return change(this, (native) => native.connect(time(now)));
  }

  /** Handles a table's message: parsed, or as JSON text or bytes. A bad one is ignored. */
  receive(message: unknown, now: number): TableRequest[] {
    const text = tableMessage(message);
    return change(this, (native) => native.receive(text, time(now)));
  }

  /** Makes a move in `predicted` and sends it, or throws `IllegalMove` and sends nothing. */
  play(move: Move, now: number): TableRequest[] {
    return change(this, (native) => native.play(phrase("a move", move), time(now)));
  }

  /**
   * Tells the table that the player can find no useful move in the race or, with `withdraw`, takes
   * that back. The table shifts the stocks once everyone is stuck.
   */
  stuck(now: number, options?: { withdraw?: boolean | undefined }): TableRequest[] {
    const given = keywords(options);
    return change(this, (native) => native.stuck(time(now), given));
  }

  /** Takes the seat back from its bot. */
  join(now: number): TableRequest[] {
    return change(this, (native) => native.join(time(now)));
  }

  /** Sends again whatever has gone unanswered for too long. An early call does no harm. */
  tick(now: number): TableRequest[] {
    return change(this, (native) => native.tick(time(now)));
  }

  /** Frees the client's memory now; it cannot be used afterwards. Calling this is optional. */
  free(): void {
    this[STATE]().free();
  }
}

/**
 * The view after some events, worked out without the game. The events must be all that the view's
 * seat saw of the next moves; otherwise it throws `SetupError`.
 */
export function viewAfter<GameView extends View>(
  view: GameView,
  events: readonly Event[],
): GameView {
  const texts = jsonOfEach("events", events);
  return JSON.parse(engine().viewAfter(json("the view", plain("the view", view)), texts));
}

/**
 * A game that looks the same as a view, with the cards that its seat has not seen dealt at random.
 * With it, a client can ask a bot or `analyse` for a hint.
 */
export function viewSample(view: View, options?: SeedOptions): Game {
  const given = [json("the view", plain("the view", view)), keywords(options)] as const;
  return adopt(engine().viewSample(...given));
}
