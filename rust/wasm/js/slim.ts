// The entry "cardrules/slim", which takes the engine from its caller.

import { copyOfBytes, hasTag, isBytes, wrongType } from "./arguments.js";
import { cannotStart, compile, startOnce } from "./start.js";

export * from "./api.js";

/**
 * The file "cardrules/cardrules.wasm": its URL, its bytes or its `WebAssembly.Module`. The type
 * names none of their classes, since a project may have the types of neither Node nor the DOM.
 */
export type EngineSource = string | object;

/** What Node has for reaching its own modules without an import that a bundler would follow. */
interface NodeProcess {
  getBuiltinModule?(name: "node:fs/promises"): {
    readFile(path: URL): Promise<Uint8Array<ArrayBuffer>>;
  };
}

async function download(url: string): Promise<Uint8Array<ArrayBuffer>> {
  // Node's `fetch` reads no files.
  const { process } = globalThis as { process?: NodeProcess };
  if (url.startsWith("file:") && process?.getBuiltinModule) {
    return process.getBuiltinModule("node:fs/promises").readFile(new URL(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function load(source: unknown): Promise<WebAssembly.Module> {
  if (hasTag(source, "WebAssembly.Module")) return source as WebAssembly.Module;
  if (isBytes(source)) return compile(copyOfBytes(source));
  if (typeof source !== "string" && !hasTag(source, "URL")) {
    throw wrongType("source", 'the URL, bytes or Module of "cardrules/cardrules.wasm"', source);
  }
  const url = String(source);
  const bytes = await download(url).catch((cause: unknown) => {
    throw cannotStart(`${url.slice(0, 200)} could not be read (${cause})`, { cause });
  });
  return compile(bytes);
}

/** Starts the engine. Await it before any other call; calling it again does no harm. */
export function init(source: EngineSource): Promise<void> {
  return startOnce(() => load(source));
}
