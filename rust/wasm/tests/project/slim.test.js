// The entry that takes its engine from the caller, and what each entry says when it cannot start.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { createContext, runInContext, runInNewContext } from "node:vm";
import * as main from "cardrules";

const WASM = new URL(import.meta.resolve("cardrules/cardrules.wasm"));
const bytes = readFileSync(WASM);
await main.init();
const view = JSON.stringify(new main.RacingDemon({ seed: 1 }).view(0));

const server = createServer((request, response) => {
  response.writeHead(request.url === "/missing" ? 404 : 200, { connection: "close" });
  response.end(request.url === "/engine" ? bytes : "<!doctype html>");
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close());
const site = `http://127.0.0.1:${server.address().port}`;

let imports = 0;
const freshSlim = () => import(`${import.meta.resolve("cardrules/slim")}?${imports++}`);

function assertPlays({ RacingDemon }) {
  assert.equal(JSON.stringify(new RacingDemon({ seed: 1 }).view(0)), view);
}

/** Loads a file where compiling bytes is forbidden, by the same switch as in Cloudflare Workers. */
function loadRestricted(file) {
  const context = createContext(
    { module: {} },
    { codeGeneration: { strings: false, wasm: false } },
  );
  runInContext(readFileSync(new URL(file, WASM), "utf8"), context);
  return context.module.exports;
}

test("it has the same names, and no engine", async () => {
  assert.deepEqual(Object.keys(await freshSlim()), Object.keys(main));
  assert(readFileSync(new URL("slim.js", WASM)).length < 100_000);
});

test("it starts from a URL, bytes or a Module", async () => {
  const foreign = runInNewContext("new Uint8Array(bytes).buffer", { bytes });
  const urls = [WASM, WASM.href, `${site}/engine`, new URL("/engine", site)];
  for (const source of [...urls, bytes, foreign, await WebAssembly.compile(bytes)]) {
    const slim = await freshSlim();
    await slim.init(source);
    assertPlays(slim);
  }
});

test("a wrong source is named, and init may be tried again", async () => {
  const slim = await freshSlim();
  const otherRelease = Buffer.concat([bytes.subarray(0, -1), Buffer.from("x")]);
  for (const [source, message] of [
    [`${site}/missing`, /\/missing could not be read .*404/],
    [new URL("missing.wasm", WASM), /could not be read .*ENOENT/],
    [`${site}/page`, /not WebAssembly; .*cardrules\.wasm/],
    [new Uint8Array(), /not WebAssembly/],
    [bytes.subarray(0, 5000), /was not compiled/],
    [otherRelease, /another WebAssembly module; .* of release \d/],
  ]) {
    await assert.rejects(slim.init(source), { name: "CardRulesError", code: "init", message });
  }
  for (const source of [undefined, null, 1, {}]) {
    await assert.rejects(slim.init(source), { name: "TypeError", message: /cardrules\.wasm/ });
  }
  assert.throws(() => new slim.Client(), { code: "state" });
  await slim.init(bytes);
  assertPlays(slim);
});

test("where bytes may not be compiled, the error names the way in, which works", async () => {
  const refusal = { code: "init", message: /"cardrules\/slim".*"cardrules\/cardrules\.wasm"/ };
  await assert.rejects(loadRestricted("cardrules.cjs").init(), refusal);
  const slim = loadRestricted("slim.cjs");
  await assert.rejects(slim.init(bytes), refusal);
  await slim.init(await WebAssembly.compile(bytes));
  assertPlays(slim);
});

test("require and import share an engine, where Node can require an ES module", () => {
  const { Game } = createRequire(import.meta.url)("cardrules");
  assert.equal(Game === main.Game, process.features.require_module === true);
});
