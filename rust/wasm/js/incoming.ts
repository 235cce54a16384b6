// A message from the other end of a connection, which may be anything and never throws.

import { decode, isBytes } from "./arguments.js";
import { limits } from "./engine.js";
import { isPlain, json } from "./json.js";

const MAX_FIELDS = 16;

/** A request as text, as parsed JSON, or as the length of what cannot be read. */
export type Request = { text: string } | { parsed: string } | { unreadable: number };

/** The text, if it is not too long or malformed, or else its length. */
function textOrLength(
  message: string | Uint8Array | ArrayBuffer,
  maxLength: number,
): string | number {
  if (typeof message === "string") return message.length > maxLength ? message.length : message;
  const length = Number(message.byteLength);
  return (length > maxLength ? undefined : decode(message)) ?? length;
}

function scalar(value: unknown, maxLength: number): unknown {
  if (typeof value === "string") return value.slice(0, maxLength + 1).toWellFormed();
  return value === null || typeof value === "boolean" || Number.isFinite(value) ? value : [];
}

/**
 * A small copy of a parsed request that gets the same answer. A valid request is a small, flat
 * object, so any value that is too large or is not JSON can be replaced by a small invalid one.
 */
function outline(message: unknown, maxLength: number): unknown {
  if (!isPlain(message)) return null;
  const fields = Object.entries(message)
    .filter(([, value]) => value !== undefined)
    .filter(([key], at) => at < MAX_FIELDS || key === "type" || key === "id");
  return Object.fromEntries(fields.map((field) => field.map((part) => scalar(part, maxLength))));
}

/** What a client sent to a table. */
export function request(message: unknown): Request {
  const { requestBytes } = limits();
  try {
    if (typeof message !== "string" && !isBytes(message)) {
      return { parsed: JSON.stringify(outline(message, requestBytes)) };
    }
    const text = textOrLength(message, requestBytes);
    return typeof text === "string" ? { text } : { unreadable: text };
  } catch {
    return { unreadable: 0 };
  }
}

/** What a table sent to a client, as text. That is empty for what cannot be read. */
export function tableMessage(message: unknown): string {
  try {
    if (typeof message !== "string" && !isBytes(message)) return json("a message", message);
    const text = textOrLength(message, limits().messageBytes);
    return typeof text === "string" ? text : "";
  } catch {
    return "";
  }
}
