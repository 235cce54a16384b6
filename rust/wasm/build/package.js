// `package.js engine` compiles the Rust, and then `package.js` builds target/npm/package.
// `make npm` runs them, with the tools on the path.

import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  copyFileSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { dataTypes } from "./types.js";

const CRATE = "rust/wasm";
const GENERATED = `${CRATE}/js/generated`;
const PACKAGE = "target/npm/package";
const ENGINE = `${GENERATED}/native_bg.wasm`;
const NOTICES = "THIRD-PARTY-LICENSES.txt";
/** Each entry's file in the package, and its source. */
const ENTRIES = { cardrules: "index", slim: "slim" };
const TARGET = "wasm32-unknown-unknown";
const CARGO = ["--quiet", `--manifest-path=${CRATE}/Cargo.toml`, "--target-dir=target/wasm"];
const WASM_FEATURES = [
  "bulk-memory",
  "multivalue",
  "mutable-globals",
  "nontrapping-float-to-int",
  "reference-types",
  "sign-ext",
];

/** Similar functions compress better when they are kept whole and side by side. */
const SHRINK = [
  "--one-caller-inline-max-function-size=12",
  "--skip-pass=merge-similar-functions",
  // The first kilobyte is the far end of the stack.
  "--low-memory-unused",
  "-Oz",
  "--gufa",
  "-Oz",
  "--reorder-functions-by-name",
  "--strip-debug",
  "--strip-producers",
  "--strip-target-features",
];

function run(command, ...flags) {
  execFileSync(command, flags, { stdio: "inherit" });
}

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

function versionOfCore() {
  const { packages } = JSON.parse(
    execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1"]),
  );
  return packages.find(({ name }) => name === "cardrules").version;
}

/** Compiles the engine, and writes wasm-bindgen's code for calling it. */
function compile() {
  // A panic's message names its source file, which would tell of the builder's own folders.
  const folders = [process.env.CARGO_HOME ?? join(homedir(), ".cargo"), process.cwd()];
  const remaps = folders.map((folder) => `--remap-path-prefix=${folder}=`);
  const flags = JSON.stringify([...remaps, '--cfg=sha2_backend_soft="compact"']);
  const target = [`--target=${TARGET}`, `--config=target.${TARGET}.rustflags=${flags}`];
  run("cargo", "build", ...CARGO, ...target, "--package=cardrules-wasm", "--release");
  const compiled = `target/wasm/${TARGET}/release/cardrules_wasm.wasm`;
  run("cargo", "run", ...CARGO, "--package=cardrules-bindgen", "--", compiled, GENERATED, "native");
  const features = WASM_FEATURES.map((feature) => `--enable-${feature}`);
  run("wasm-opt", ...features, ...SHRINK, ENGINE, "--output", ENGINE);
}

/** An empty custom section of a module. The name must be short, as each length takes one byte. */
function customSection(name) {
  return Buffer.from([0, name.length + 1, name.length, ...Buffer.from(name)]);
}

function buildEngine() {
  rmSync(GENERATED, { recursive: true, force: true });
  compile();
  appendFileSync(ENGINE, customSection(`cardrules ${version}`));
  const base64 = readFileSync(ENGINE, "base64").replaceAll("=", "");
  // Last, since make takes it to mean that the engine is built.
  writeFileSync(`${GENERATED}/embedded.ts`, `export const ENGINE_BASE64: string = "${base64}";\n`);
}

/** Declares the types, in CommonJS files, which an ES module can import too. */
function writeTypes() {
  writeFileSync(`${GENERATED}/data.ts`, dataTypes(readJson("python/cardrules/schema.json")));
  writeFileSync(
    `${GENERATED}/version.ts`,
    `/** The release, which is the same as the Python package's. */
export const VERSION: string = "${version}";\n`,
  );
  run("tsc", "--project", CRATE);
  removeUnusedTypes(`${PACKAGE}/types`);
  writeFileSync(`${PACKAGE}/types/package.json`, '{ "type": "commonjs" }\n');
  for (const [name, source] of Object.entries(ENTRIES)) {
    writeFileSync(`${PACKAGE}/${name}.d.ts`, `export * from "./types/${source}.js";\n`);
  }
}

/** Those that no entry needs may name the engine's own, which are not shipped. */
function removeUnusedTypes(folder) {
  const used = new Set(Object.values(ENTRIES).map((source) => `${source}.d.ts`));
  for (const file of used) {
    const text = readFileSync(join(folder, file), "utf8");
    for (const [, name] of text.matchAll(/"(\.[^"]*)\.js"/g)) {
      used.add(join(dirname(file), `${name}.d.ts`));
    }
  }
  for (const file of readdirSync(folder, { recursive: true })) {
    if (file.endsWith(".d.ts") && !used.has(file)) rmSync(join(folder, file));
  }
}

function bundle(source, format, file) {
  const flags = ["--bundle", "--target=es2022", "--minify", "--keep-names", "--log-level=warning"];
  flags.push(`--inject:./${CRATE}/js/utf8.ts`, `--format=${format}`);
  // wasm-bindgen's code looks for these, which would make Node load its whole HTTP client.
  flags.push("--define:Request=undefined", "--define:Response=undefined");
  run("esbuild", `${CRATE}/js/${source}.ts`, ...flags, `--outfile=${PACKAGE}/${file}`);
}

function buildPackage() {
  rmSync(PACKAGE, { recursive: true, force: true });
  writeTypes();
  for (const [name, source] of Object.entries(ENTRIES)) {
    bundle(source, "esm", `${name}.js`);
    bundle(source, "cjs", `${name}.cjs`);
  }
  copyFileSync(ENGINE, `${PACKAGE}/cardrules.wasm`);
  copyFileSync("LICENSE", `${PACKAGE}/LICENSE`);
  copyFileSync(`${CRATE}/${NOTICES}`, `${PACKAGE}/${NOTICES}`);
  // Last, since make takes it to mean that the package is built.
  const manifest = { ...readJson(`${CRATE}/package.json`), version };
  writeFileSync(`${PACKAGE}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);
}

process.chdir(fileURLToPath(new URL("../../..", import.meta.url)));
const version = versionOfCore();
if (process.argv[2] === "engine") buildEngine();
else buildPackage();
