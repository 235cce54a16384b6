"""The package as users take it up: in Node, Jest, React, TypeScript, a bundler and a browser."""

import json
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import cardrules
from cardrules import RacingDemon
from manual import DIVIDER, PAGES, blocks, check_outputs, name, pages_with
from notices import NOTICES, crates_named_in, crates_used_by

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
MANUAL = (ROOT / "docs" / "javascript.md").read_text("utf-8")
JEST_MODULES = ROOT / "target" / "jest" / "node_modules"
STRICT = ["tsc", "--strict", "--target", "es2022", "--lib", "es2022,dom"]
PLAY = """import { bots, init, RacingDemon } from "cardrules";
init().then(() => {
  const game = new RacingDemon({ players: 1, seed: 7n });
  game.play(0, bots.greedy().choose(game, 0));
  console.log(JSON.stringify(game.view(0)));
});
"""


def view_after_play():
    game = RacingDemon(1, seed=7)
    game.play(0, "ready")
    return game.view(0).to_dict()


@pytest.mark.parametrize("path", sorted(HERE.glob("project/*.test.js")), ids=lambda path: path.name)
def test_in_node(project, path):
    project.run("node", "--expose-gc", path.name)


def test_it_stands_alone_and_has_the_crates_version(project, node):
    manifest = json.loads((project.package / "package.json").read_text("utf-8"))
    assert manifest["version"] == node.get("VERSION") == cardrules.__version__
    assert [key for key in manifest if "dependencies" in key.lower() or key == "scripts"] == []


def test_it_has_a_notice_for_each_crate(project):
    notices = (project.package / NOTICES).read_text("utf-8")
    used = crates_used_by("wasm", "wasm32-unknown-unknown")
    assert "wasm-bindgen" in dict(used)
    assert crates_named_in(notices) == used, "run `make licenses`"


@pytest.mark.parametrize(("module", "resolution"), [("node16", "node16"), ("esnext", "bundler")])
def test_the_types_pass_strict_checking(project, module, resolution):
    flags = ["--module", module, "--moduleResolution", resolution, "--lib", "es2022"]
    flags += ["--exactOptionalPropertyTypes", "--noUncheckedIndexedAccess", "--noEmit"]
    project.run(*STRICT, *flags, "consumer.ts")


@pytest.mark.parametrize("module", ["node16", "commonjs"])
def test_from_a_commonjs_file_with_using(project, module):
    project.run(*STRICT, "--module", module, "--lib", "es2022", "--outDir", module, "consumer.cts")
    # Later releases of Node would take the ES module instead.
    flags = ["--no-experimental-require-module"]
    view, freed = project.run("node", *flags, f"{module}/consumer.cjs").splitlines()
    assert (json.loads(view), freed) == (view_after_play(), "RacingDemon (freed)")


def run_jest(project, *arguments):
    command = ["node", JEST_MODULES / "jest" / "bin" / "jest.js", "--rootDir=jest", "--runInBand"]
    project.run("env", f"NODE_PATH={JEST_MODULES}", *command, *arguments)


@pytest.mark.parametrize("environment", ["node", "jsdom"])
def test_under_jest(project, environment):
    run_jest(project, f"--env={environment}", "engine.test.js")


def test_the_manuals_react_component_follows_a_client(project):
    [sample] = blocks(ROOT / "docs" / "javascript.md", "jsx")
    source = project.write("jest/moves.jsx", sample.text)
    project.run("esbuild", source, "--jsx=automatic", "--format=cjs", "--outfile=jest/moves.js")
    run_jest(project, "--env=jsdom", "react.test.js")


def test_no_import_circle_runs_through_the_generated_code():
    """Biome finds all others, but does not read that code, which imports the error classes."""
    imports = re.compile(r'^import (?!type )[^;]*"\./generated/native\.js"', re.MULTILINE)
    sources = HERE.parent.glob("js/*.ts")
    assert [path.name for path in sources if imports.search(path.read_text("utf-8"))] == [
        "start.ts"
    ]


def test_no_type_is_any(project):
    types = "".join(path.read_text("utf-8") for path in project.package.rglob("*.d.ts"))
    assert "interface RacingDemonView" in types
    assert not re.search(r"\bany\b", re.sub(r'/\*.*?\*/|"[^"\n]*"', "", types, flags=re.DOTALL))


def test_the_public_api_is_as_pinned(project):
    listed = project.run("node", ROOT / "rust/wasm/build/api.js", project.package).splitlines()
    pinned = (HERE / "public_api.txt").read_text("utf-8").splitlines()
    assert sorted({*pinned} - {*listed}) == [], "programs may rely on these"
    assert sorted({*listed} - {*pinned}) == [], "pin these with `make generate-npm`"


@pytest.mark.parametrize("page", pages_with("js", "ts"), ids=name)
def test_the_manuals_code_is_well_typed_and_runs(project, page):
    samples = blocks(page, "js", "ts")
    code = f'console.log("{DIVIDER}");\n'.join(sample.text for sample in samples)
    project.run(*STRICT, "--module", "node16", project.write(f"manual-{page.stem}.ts", code))
    check_outputs(samples, project.run("node", f"manual-{page.stem}.js"))


def test_the_manual_names_every_export(project):
    code = 'console.log(...Object.keys(await import("cardrules")))'
    exports = project.run("node", "--input-type=module", "--eval", code).split()
    assert [each for each in exports if not re.search(rf"`(new )?{each}\b", MANUAL)] == []


@pytest.mark.parametrize("form", ["esm", "cjs"])
def test_through_esbuild_for_node(project, tmp_path, form):
    bundle = tmp_path / ("bundle.mjs" if form == "esm" else "bundle.cjs")
    flags = ["--bundle", "--platform=node", f"--format={form}", f"--outfile={bundle}"]
    project.run("esbuild", project.write("play.js", PLAY), *flags)
    assert json.loads(project.run("node", bundle)) == view_after_play()


@pytest.fixture(scope="module")
def first_line_logged(project):
    """Opens a page of the project in Chromium."""
    handler = partial(SimpleHTTPRequestHandler, directory=project.folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()

        def visit(name, html):
            project.write(name, f'<!doctype html><link rel="icon" href="data:,">{html}')
            with page.expect_console_message() as logged:
                page.goto(f"http://127.0.0.1:{server.server_port}/{name}")
            return logged.value.text

        yield visit
        server.shutdown()


def test_the_manuals_page_runs_with_no_bundler(first_line_logged):
    [html] = [block.text for page in PAGES for block in blocks(page, "html")]
    assert first_line_logged("manual.html", html) == RacingDemon(2, seed=7).view(0).describe("ru")


def test_through_esbuild_in_a_browser_with_a_strict_policy(project, first_line_logged):
    project.run("esbuild", project.write("play.js", PLAY), "--bundle", "--minify", "--outfile=a.js")
    policy = "default-src 'none'; img-src data:; script-src 'self' 'wasm-unsafe-eval'"
    html = f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    logged = first_line_logged("bundled.html", f'{html}<script src="a.js"></script>')
    assert json.loads(logged) == view_after_play()


def test_a_policy_that_forbids_webassembly_is_named(project, first_line_logged):
    code = """import { init } from "./node_modules/cardrules/cardrules.js";
    init().catch((error) => console.log(error.code, error.message));"""
    html = """<meta http-equiv="Content-Security-Policy" content="script-src 'self'">"""
    html += f'<script type="module" src="{project.write("forbidden.js", code)}"></script>'
    assert re.match("init .* must allow 'wasm-unsafe-eval'", first_line_logged("no.html", html))


def test_the_slim_entry_through_esbuild_in_a_browser(project, first_line_logged):
    code = PLAY.replace('"cardrules"', '"cardrules/slim"').replace("init()", "init(url)")
    source = project.write("play-slim.js", f'import url from "cardrules/cardrules.wasm";{code}')
    project.run("esbuild", source, "--bundle", "--loader:.wasm=file", "--outfile=b.js")
    logged = first_line_logged("slim.html", '<script src="b.js"></script>')
    assert json.loads(logged) == view_after_play()
