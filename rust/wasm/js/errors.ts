// The error classes that need no engine. An argument of the wrong type is a plain TypeError.

/** The base of every error that this package defines. */
export class CardRulesError extends Error {
  override name = "CardRulesError";
  /** What is wrong: `"state"` for a call at the wrong time, or `"init"` if `init` has failed. */
  readonly code: string = "state";
}

/** A seat, option, seed, deck, position or other argument has a value that is not allowed. */
export class SetupError extends CardRulesError {
  override name = "SetupError";
  override readonly code = "setup";
  /** Each thing that is wrong; an impossible position may have many. */
  readonly faults: string[];

  constructor(message: string, faults: string[] = [message]) {
    super(message);
    this.faults = faults;
  }
}

/** A save or a record cannot be read. */
export class LoadError extends CardRulesError {
  override name = "LoadError";
  override readonly code = "load";
  /** The line at fault, from 1, where there is one. */
  readonly line: number | null;

  constructor(message: string, line: number | null = null) {
    super(message);
    this.line = line;
  }
}

/** The engine's own state is wrong. This is always a bug in the engine. */
export class InvariantError extends CardRulesError {
  override name = "InvariantError";
  override readonly code = "invariant";
}
