// The main entry. It holds the engine, so that no bundler or server has to find a second file.

import { ENGINE_BASE64 } from "./generated/embedded.js";
import { compile, startOnce } from "./start.js";

export * from "./api.js";

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** Decodes base64 that has no padding. jsdom's `atob` is far too slow for a megabyte. */
function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const values = new Uint8Array(128);
  for (let value = 0; value < DIGITS.length; value++) values[DIGITS.charCodeAt(value)] = value;
  const bytes = new Uint8Array(Math.floor((text.length * 6) / 8));
  let bits = 0;
  let bitCount = 0;
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    bits = (bits << 6) | values[text.charCodeAt(at)];
    bitCount += 6;
    if (bitCount >= 8) {
      bitCount -= 8;
      bytes[length++] = bits >> bitCount;
    }
  }
  return bytes;
}

/** Starts the engine. Await it before any other call; calling it again does no harm. */
export function init(): Promise<void> {
  return startOnce(() => compile(fromBase64(ENGINE_BASE64)));
}
