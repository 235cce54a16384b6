// A caller's data as JSON text. JSON.stringify would turn NaN into null and a Map into {}
// silently, and would follow a huge graph for ever.

import { finite, show, wrongType } from "./arguments.js";
import { limits } from "./engine.js";
import { SetupError } from "./errors.js";

const MAX_VALUES = 1 << 20;
const MAX_CHARACTERS = 16 << 20;
/** One more digit than the largest seed has. */
const PAST_ALL_SEEDS = 10n ** 78n;

/** Whether it is an object literal or has no prototype, in this realm or another. */
export function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

export function plain(name: string, value: unknown): Record<string, unknown> {
  if (isPlain(value)) return value;
  const isInstance = typeof value === "object" && value !== null && !Array.isArray(value);
  const given = isInstance ? "an instance of a class" : show(value);
  throw new TypeError(`${name} must be a plain object, not ${given}`);
}

/** Writes one argument, within limits that a cycle or a huge graph cannot pass. */
class Writer {
  readonly #maxDepth = limits().depth;
  #values = 0;
  #characters = 0;

  /** As JSON does, it leaves out a property that is `undefined`. */
  value(name: string, value: unknown, depth = 0): string {
    this.#values += 1;
    if (depth > this.#maxDepth || this.#values > MAX_VALUES) {
      const limit = `${this.#maxDepth} levels or of ${MAX_VALUES} values`;
      throw new SetupError(`${name} is past the limit of ${limit}`);
    }
    const what = depth === 0 ? name : `a value in ${name}`;
    if (typeof value === "string") return this.#text(name, value);
    if (typeof value === "number") return String(finite(what, value));
    if (typeof value === "boolean" || value === null) return String(value);
    if (typeof value !== "object") throw wrongType(what, "JSON data", value);
    const parts = [];
    if (Array.isArray(value)) {
      for (let at = 0; at < value.length; at++) parts.push(this.value(name, value[at], depth + 1));
      return `[${parts}]`;
    }
    for (const [key, item] of Object.entries(plain(what, value))) {
      if (item === undefined) continue;
      parts.push(`${this.#text(name, key)}:${this.value(name, item, depth + 1)}`);
    }
    return `{${parts}}`;
  }

  #text(name: string, text: string): string {
    this.#characters += text.length;
    if (this.#characters > MAX_CHARACTERS) {
      throw new SetupError(`${name} is past the limit of ${MAX_CHARACTERS >> 20} MiB of text`);
    }
    if (!text.isWellFormed()) {
      throw new SetupError(`text in ${name} must be valid Unicode, not ${show(text)}`);
    }
    return JSON.stringify(text);
  }
}

export function json(name: string, value: unknown): string {
  return new Writer().value(name, value);
}

/** The JSON of each item separately. Together they must fit the limits of one argument. */
export function jsonOfEach(name: string, items: unknown): string[] {
  if (!Array.isArray(items)) throw wrongType(name, "an array", items);
  const writer = new Writer();
  const texts = [];
  for (const item of items) texts.push(writer.value(name, plain(`each of the ${name}`, item)));
  return texts;
}

function digits(seed: bigint): string {
  // Printing a huge one would take minutes.
  if (seed < 0n || seed >= PAST_ALL_SEEDS) {
    throw new SetupError("seed must be a whole number from 0 to 2**256 - 1");
  }
  return String(seed);
}

/** The JSON of the options object that is a call's last argument. Errors name the key. */
export function keywords(options: unknown): string {
  if (options === undefined) return "{}";
  const writer = new Writer();
  const parts = [];
  for (const [key, given] of Object.entries(plain("options", options))) {
    if (given === undefined) continue;
    const value = key === "seed" && typeof given === "bigint" ? digits(given) : given;
    const name = /^\w{1,40}$/.test(key) ? key : show(key);
    parts.push(`${writer.value("options", key)}:${writer.value(name, value)}`);
  }
  return `{${parts}}`;
}

/** Parses JSON and freezes it, so that a change, which would be lost, throws instead. */
export function readOnly<Data>(text: string): Data {
  return JSON.parse(text, (_, value) => Object.freeze(value));
}
