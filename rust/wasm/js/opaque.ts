// How an object whose contents are in the engine behaves in other people's code: in a proxy, a
// log, a comparison or a copy.

import { CardRulesError } from "./errors.js";

/**
 * The key of a function that returns an object's state. A `#private` field cannot be read through
 * a proxy, such as Vue's, and a proxy would wrap the state itself but leaves a function alone.
 */
export const STATE = Symbol("state");
const INSPECT = Symbol.for("nodejs.util.inspect.custom");
/** Where the runtime has no `Symbol.dispose`, esbuild and Babel compile `using` to this one. */
const DISPOSE = Symbol.dispose ?? Symbol.for("Symbol.dispose");

/** The result stays nameless, since esbuild would name it at run time, which is slow. */
function constant<Value>(value: Value): () => Value {
  return () => value;
}

export function setState(owner: object, state: unknown): void {
  Object.defineProperty(owner, STATE, { value: constant(state) });
}

/** The state of a caller's value, if that is one of our objects. */
export function stateOf(value: unknown): unknown {
  if (typeof value !== "object" || value === null || !Object.hasOwn(value, STATE)) return undefined;
  const getState = Reflect.get(value, STATE);
  return typeof getState === "function" ? getState() : undefined;
}

/**
 * The value of an opaque object's one visible field. No two are equal, so no two objects are deeply
 * equal, and `structuredClone` refuses a symbol and quotes its text.
 */
export function newIdentity(advice: string): symbol {
  return Symbol(advice);
}

function summary<Instance extends object>(owner: Instance, getters: (keyof Instance)[]): string {
  const { name } = owner.constructor;
  if (!Object.hasOwn(owner, STATE)) return `${name} {}`;
  try {
    const fields = getters.map((getter) => `${String(getter)}: ${JSON.stringify(owner[getter])}`);
    return `${name} { ${fields.join(", ")} }`;
  } catch (error) {
    if (!(error instanceof CardRulesError)) throw error;
    return `${name} (freed)`;
  }
}

/**
 * Makes a class opaque. `advice` says what to do in place of copying an object, and `shown` names
 * the getters for a log, which must reveal no hidden card.
 */
export function defineOpaque<Instance extends object>(
  prototype: Instance,
  advice: string,
  shown: (keyof Instance)[],
): void {
  function describe(this: Instance): string {
    return summary(this, shown);
  }
  function refuse(): never {
    throw new TypeError(advice);
  }
  function dispose(this: { free(): void }): void {
    this.free();
  }
  const members = {
    [INSPECT]: describe,
    toString: describe,
    toJSON: refuse,
    ...("free" in prototype ? { [DISPOSE]: dispose } : {}),
    // Only a field-by-field copy, as from lodash's `cloneDeep`, has no state of its own.
    [STATE]: refuse,
  };
  for (const key of Reflect.ownKeys(members)) {
    const value = Reflect.get(members, key);
    Object.defineProperty(prototype, key, { value, writable: true, configurable: true });
  }
}
