// Freeing the engine's memory, which the garbage collector cannot see.
//
// wasm-bindgen frees a native object some time after its wrapper is collected, but only between
// tasks. A search can drop a million games within one task, so games do not rely on that alone.

import { engine, growMemoryAhead } from "./engine.js";
import { CardRulesError } from "./errors.js";
import type { NativeGame } from "./generated/native.js";

/** A native object, until it is freed. */
export class Handle<Native extends { free(): void }> {
  readonly #noun: string;
  protected held: Native | undefined;

  constructor(noun: string, native: Native) {
    this.#noun = noun;
    this.held = native;
  }

  get native(): Native {
    if (!this.held) throw new CardRulesError(`this ${this.#noun} has been freed`);
    growMemoryAhead();
    return this.held;
  }

  free(): void {
    this.held?.free();
    this.held = undefined;
  }
}

const NEWEST_COUNT = 1024;
const newest: (GameHandle | undefined)[] = [];
let next = 0;

/**
 * Only the newest games are kept in the engine's memory. An older one is replaced by its save, a
 * string that the collector can free at any time. If it is used again it is loaded and stays
 * loaded, so no game pays for this twice.
 */
export class GameHandle extends Handle<NativeGame> {
  #save: string | undefined;

  constructor(native: NativeGame) {
    super("game", native);
    const oldest = newest[next];
    newest[next] = this;
    next = (next + 1) % NEWEST_COUNT;
    if (oldest) oldest.#putAway();
  }

  override get native(): NativeGame {
    if (this.#save !== undefined) {
      this.held = engine().fromJson(this.#save);
      this.#save = undefined;
    }
    return super.native;
  }

  override free(): void {
    super.free();
    this.#save = undefined;
  }

  #putAway(): void {
    try {
      this.#save = this.held?.toJson();
      super.free();
    } catch (error) {
      // A game that is too long to save stays as it is.
      if (!(error instanceof CardRulesError)) throw error;
    }
  }
}
