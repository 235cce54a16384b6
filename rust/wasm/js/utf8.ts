// TextDecoder and TextEncoder, which jsdom lacks. The build gives these to wasm-bindgen's code too.

const ESCAPES = Array.from({ length: 256 }, (_, byte) => `%${byte.toString(16).padStart(2, "0")}`);

/** It always throws on what is not UTF-8. */
class FallbackDecoder {
  readonly #keepsBom: boolean;

  constructor(_: "utf-8", options: TextDecoderOptions) {
    this.#keepsBom = options.ignoreBOM ?? false;
  }

  decode(bytes = new Uint8Array()): string {
    const text = decodeURIComponent(Array.from(bytes, (byte) => ESCAPES[byte]).join(""));
    return this.#keepsBom ? text : text.replace(/^\ufeff/, "");
  }
}

class FallbackEncoder {
  encode(text: string): Uint8Array {
    const parts = encodeURIComponent(text.toWellFormed()).match(/%..|./g) ?? [];
    return Uint8Array.from(parts, (part) =>
      part.length === 1 ? part.charCodeAt(0) : Number.parseInt(part.slice(1), 16),
    );
  }
}

export const TextDecoder = globalThis.TextDecoder ?? FallbackDecoder;
export const TextEncoder = globalThis.TextEncoder ?? FallbackEncoder;
