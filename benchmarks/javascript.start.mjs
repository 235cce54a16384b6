// The JavaScript package's sizes, its time to a first view, and the time to hold many tables.
// Run `make npm` first. Each time is a median by the clock, with a new process for each round.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, gzipSync } from "node:zlib";

const PACKAGE = new URL("../target/npm/package/", import.meta.url);
const read = (file) => readFileSync(new URL(file, PACKAGE));
const load = (file) => import(new URL(file, PACKAGE));

/** Each does its set-up, and returns the work to time. */
const JOBS = {
  async slim() {
    const { init, RacingDemon } = await load("slim.js");
    const bytes = read("cardrules.wasm");
    return () => init(bytes).then(() => new RacingDemon().view(0));
  },
  async main() {
    return async () => {
      const { init, RacingDemon } = await load("cardrules.js");
      await init();
      return new RacingDemon().view(0);
    };
  },
  async tables(count) {
    const { init, RacingDemon, Table } = await load("cardrules.js");
    await init();
    const game = new RacingDemon();
    return () => Array.from({ length: Number(count) }, () => new Table(game, 0));
  },
};

function printTime(label, rounds, ...job) {
  const command = [fileURLToPath(import.meta.url), ...job];
  const times = Array.from({ length: rounds }, () => Number(execFileSync("node", command)));
  const median = times.sort((a, b) => a - b)[rounds >> 1];
  console.log(`| ${label} | ${median.toFixed(0)} ms |`);
}

function report() {
  console.log(
    `Node ${process.version}\n\n| File | Plain | gzip | Brotli |\n| --- | --- | --- | --- |`,
  );
  for (const file of ["cardrules.wasm", "slim.js", "cardrules.js"]) {
    const bytes = read(file);
    const forms = [bytes, gzipSync(bytes, { level: 9 }), brotliCompressSync(bytes)];
    const sizes = forms.map(({ length }) => `${(length / 1000).toFixed(0)} kB`);
    console.log(`| \`${file}\` | ${sizes.join(" | ")} |`);
  }
  console.log("\n| Work | Time |\n| --- | --- |");
  printTime("From the bytes of `cardrules.wasm` to a first view", 15, "slim");
  printTime("From importing `cardrules.js` to a first view", 15, "main");
  printTime("Holding 8,000 tables", 5, "tables", "8000");
  printTime("Holding 64,000 tables", 5, "tables", "64000");
}

const [job, count] = process.argv.slice(2);
if (job) {
  const work = await JOBS[job](count);
  const started = performance.now();
  await work();
  console.log(String(performance.now() - started));
} else {
  report();
}
