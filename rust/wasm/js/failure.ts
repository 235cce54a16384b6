// What the engine throws. `src/failure.rs` calls this.

import { CardRulesError, InvariantError, LoadError, SetupError } from "./errors.js";
import { IllegalMove, NotationError } from "./move-errors.js";

export function errorFrom(kind: string, message: string, factsJson: string): Error {
  const facts = JSON.parse(factsJson);
  switch (kind) {
    case "illegal":
      return new IllegalMove(message, facts);
    case "notation":
      return new NotationError(message, facts);
    case "setup":
      return new SetupError(message, facts ?? [message]);
    case "load":
      return new LoadError(message, facts);
    case "invariant":
      return new InvariantError(message);
    case "type":
      return new TypeError(message);
    default:
      return new CardRulesError(message);
  }
}
