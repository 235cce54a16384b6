// Starting the WebAssembly module, for both entries.

import { setEngine } from "./engine.js";
import { CardRulesError } from "./errors.js";
import instantiate, * as native from "./generated/native.js";
import { VERSION } from "./generated/version.js";

const WASM_MAGIC = [0x00, 0x61, 0x73, 0x6d];
const NOT_THE_ENGINE = `init() must be given "cardrules/cardrules.wasm" of release ${VERSION}`;
const IF_FORBIDDEN =
  "Where bytes may not be compiled, as in Cloudflare Workers, import init from " +
  '"cardrules/slim" and give it the Module that you import from "cardrules/cardrules.wasm". ' +
  "A Content-Security-Policy must allow 'wasm-unsafe-eval'";

let starting: Promise<void> | undefined;

export function cannotStart(reason: string, options?: ErrorOptions): CardRulesError {
  const error = new CardRulesError(`cardrules cannot start: ${reason}`, options);
  return Object.assign(error, { code: "init" });
}

export async function compile(bytes: Uint8Array<ArrayBuffer>): Promise<WebAssembly.Module> {
  if (WASM_MAGIC.some((byte, at) => bytes[at] !== byte)) {
    throw cannotStart(`this is not WebAssembly; ${NOT_THE_ENGINE}`);
  }
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    throw cannotStart(`its engine was not compiled (${cause}). ${IF_FORBIDDEN}`, { cause });
  }
}

async function start(load: () => Promise<WebAssembly.Module>): Promise<void> {
  const module = await load();
  // `build/package.js` adds this section. Another release's module might link, and then misbehave.
  if (WebAssembly.Module.customSections(module, `cardrules ${VERSION}`).length === 0) {
    throw cannotStart(`this is another WebAssembly module; ${NOT_THE_ENGINE}`);
  }
  const { memory } = await instantiate({ module_or_path: module }).catch((cause: unknown) => {
    throw cannotStart(`its engine was not instantiated (${cause})`, { cause });
  });
  setEngine(native, memory);
}

/** Starts the engine, unless it has started or is starting. After a failure it tries again. */
export function startOnce(load: () => Promise<WebAssembly.Module>): Promise<void> {
  starting ??= start(load).catch((error: unknown) => {
    starting = undefined;
    throw error;
  });
  return starting;
}
