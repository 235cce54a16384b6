// A caller's arguments as numbers and strings, which are all that the engine is given.
//
// Reading an object can run a getter or a proxy, which may throw, play a move or free a game. So
// every method reads its arguments first, and only then takes hold of its native object.

import { engine } from "./engine.js";
import { LoadError, SetupError } from "./errors.js";
import { TextDecoder } from "./utf8.js";

/** Far longer than any move, card or word. */
const MAX_PHRASE_LENGTH = 1 << 16;

/** Describes a value for an error message, without running its code or revealing its contents. */
export function show(value: unknown): string {
  switch (typeof value) {
    case "string":
      return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value).replace(
        /[\p{Control}\p{Format}\p{Line_Separator}\p{Paragraph_Separator}]/gu,
        "\ufffd",
      );
    case "object":
      return value === null ? "null" : Array.isArray(value) ? "an array" : "an object";
    case "bigint":
    case "function":
    case "symbol":
      return `a ${typeof value}`;
    default:
      return String(value);
  }
}

export function wrongType(name: string, allowed: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${allowed}, not ${show(value)}`);
}

export function number(name: string, value: unknown): number {
  if (typeof value !== "number") throw wrongType(name, "a number", value);
  return value;
}

/** A seat, or `undefined` for a spectator. */
export function viewer(value: unknown): number | undefined {
  return value === null || value === undefined ? undefined : number("seat", value);
}

export function finite(name: string, value: number): number {
  if (!Number.isFinite(value)) throw new SetupError(`${name} must be finite, not ${value}`);
  return value;
}

export function time(now: unknown): number {
  if (typeof now !== "number") throw wrongType("now", "a number of seconds", now);
  return finite("now", now);
}

/** A move, a card or a word. */
export function phrase(name: string, value: unknown): string {
  if (typeof value !== "string") throw wrongType(name, "a string", value);
  if (value.length <= MAX_PHRASE_LENGTH) return value;
  // Copy only the start, but pad it so that it cannot be read as a valid shorter text.
  return value.slice(0, MAX_PHRASE_LENGTH) + "x".repeat(MAX_PHRASE_LENGTH);
}

/** Tells a built-in class. Unlike `instanceof`, it works across realms, such as Jest's or a frame's. */
export function hasTag(value: unknown, tag: string): boolean {
  return Object.prototype.toString.call(value) === `[object ${tag}]`;
}

export function isBytes(value: unknown): value is Uint8Array | ArrayBuffer {
  return (
    ArrayBuffer.isView(value) || hasTag(value, "ArrayBuffer") || hasTag(value, "SharedArrayBuffer")
  );
}

/** A copy in this realm and not shared, which every decoder and compiler accepts. */
export function copyOfBytes(bytes: Uint8Array | ArrayBuffer): Uint8Array<ArrayBuffer> {
  if (!ArrayBuffer.isView(bytes)) return new Uint8Array(bytes).slice();
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength).slice();
}

/** The one place where bytes become text; `undefined` if they are not UTF-8. */
export function decode(bytes: Uint8Array | ArrayBuffer): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(copyOfBytes(bytes));
  } catch {
    return undefined;
  }
}

/** The text of a save or a record. */
export function file(value: unknown): string {
  if (typeof value !== "string" && !isBytes(value)) {
    throw wrongType("text", "a string or bytes", value);
  }
  const size = typeof value === "string" ? value.length : number("byteLength", value.byteLength);
  engine().checkFileSize(size);
  const text = typeof value === "string" ? value : decode(value);
  if (text === undefined) throw new LoadError("this is not UTF-8 text: save the file as UTF-8");
  if (!text.isWellFormed()) throw new LoadError("the text is not valid Unicode");
  return text;
}
