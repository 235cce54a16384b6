# Each target does its own set-up. Only Python 3.11 or later and Rust are needed.
# Scripts are run through bash, since no file of an sdist is executable.

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
# Benchmarks get an environment of their own, so that they never time a debug build.
BENCH := target/bench-venv
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)

export VIRTUAL_ENV := $(CURDIR)/$(VENV)
export PYO3_PYTHON := $(CURDIR)/$(BIN)/python

.PHONY: build demo web-page web test test-oldest test-web check format generate licenses packages platforms release bench

# Without --group, maturin would install the whole group `dev`.
build: $(VENV)/build.installed
	$(BIN)/maturin develop --quiet --group build 2>$(VENV)/build.log >&2 || \
		(cat $(VENV)/build.log; false)

$(VENV)/created:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	touch $@

# Installs one dependency group of pyproject.toml, so that a target gets only what it needs.
$(VENV)/%.installed: pyproject.toml $(VENV)/created
	$(BIN)/python -m pip install --quiet --group $*
	touch $@

demo: build
	$(BIN)/cardrules demo

# The page's folder, with the JavaScript package in it, is a whole site for games against bots.
web-page: npm
	cp target/npm/package/cardrules.js examples/web/static/

web: build $(VENV)/web.installed web-page
	$(BIN)/python examples/web/server.py

test: build $(VENV)/dev.installed
	cargo test --quiet --package cardrules --package cardrules-toolkit
	$(BIN)/pytest --quiet --numprocesses auto

# The lowest release that each extra allows, put ahead of the environment's own.
OLDEST := target/oldest
OLDEST_TESTS := tests/runs/test_env.py tests/runs/test_single.py tests/runs/test_vector.py \
	tests/kit/test_testing_strategies.py tests/kit/test_testing_machine.py \
	tests/commands/test_commands.py::test_a_terminal_gets_a_progress_bar

$(OLDEST)/installed: pyproject.toml $(VENV)/packages.installed
	rm -rf $(OLDEST)
	$(BIN)/uv pip install --quiet --target $(OLDEST) --resolution lowest-direct --only-binary :all: \
		--requirements pyproject.toml --all-extras
	touch $@

test-oldest: build $(VENV)/dev.installed $(OLDEST)/installed
	PYTHONPATH=$(CURDIR)/$(OLDEST) $(BIN)/pytest --quiet --numprocesses auto $(OLDEST_TESTS)

# The tests that need this are apart from the others, because it is a system package.
browser: $(VENV)/browser.installed
	command -v chromium >/dev/null || \
		($(SUDO) apt-get update -qq && $(SUDO) apt-get install -qq --no-install-recommends chromium fonts-dejavu-core)

test-web: build browser web-page
	$(BIN)/pytest --quiet tests/demos/web/browser

# Debian keeps PostgreSQL's programs off the PATH.
.PHONY: postgresql postgres-demo test-postgres bench-postgres
postgresql: $(VENV)/postgres.installed
	command -v pg_ctl >/dev/null || ls /usr/lib/postgresql/*/bin/pg_ctl >/dev/null 2>&1 || \
		($(SUDO) apt-get update -qq && $(SUDO) apt-get install -qq --no-install-recommends postgresql)

postgres-demo: build postgresql
	$(BIN)/python examples/postgres/demo.py

test-postgres: build $(VENV)/dev.installed postgresql
	$(BIN)/pytest --quiet tests/demos/postgres

check: build $(VENV)/dev.installed
	cargo fmt --all --check
	cargo clippy --quiet --workspace --all-targets -- --deny warnings
	cargo clippy --quiet --package cardrules --no-default-features -- --deny warnings
	cargo fmt --manifest-path rust/fuzz/Cargo.toml --check
	cargo clippy --quiet --manifest-path rust/fuzz/Cargo.toml --target-dir target \
		--no-default-features -- --deny warnings
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest cardrules._native

format: $(VENV)/lint.installed
	cargo fmt --all
	cargo fmt --manifest-path rust/fuzz/Cargo.toml
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format --quiet

generate: build $(VENV)/dev.installed
	$(BIN)/python tools/generate.py
	$(BIN)/python tools/public_api.py

# The JavaScript package has tools of its own, which only these targets need.
JS_TOOLS := target/js-tools
JS_PACKAGE := target/npm/package
JS_ENGINE := rust/wasm/js/generated/embedded.ts
ENGINE_SOURCES := Cargo.toml $(shell find rust/core/src -type f) rust/core/Cargo.toml \
	$(wildcard $(addprefix rust/wasm/,Cargo.* src/* */Cargo.toml */src/* build/package.js))
JS_SOURCES := python/cardrules/schema.json $(wildcard $(addprefix rust/wasm/,*.json *.txt js/*.ts build/*.js))
WITH_JS_TOOLS := PATH="$(CURDIR)/$(JS_TOOLS)/bin:$$PATH"
WASM_CRATES := --manifest-path rust/wasm/Cargo.toml $(addprefix --package=cardrules-,wasm value-buffer bindgen)

.PHONY: browser npm test-npm check-npm format-npm generate-npm bench-npm

$(JS_TOOLS)/installed: rust/wasm/build/tools.sh
	bash $<

$(JS_ENGINE): $(JS_TOOLS)/installed $(ENGINE_SOURCES)
	$(WITH_JS_TOOLS) node rust/wasm/build/package.js engine

$(JS_PACKAGE)/package.json: $(JS_ENGINE) $(JS_SOURCES)
	$(WITH_JS_TOOLS) node rust/wasm/build/package.js

npm: $(JS_PACKAGE)/package.json
	mkdir -p dist
	cp docs/javascript.md $(JS_PACKAGE)/README.md
	$(WITH_JS_TOOLS) npm pack --silent --pack-destination dist ./$(JS_PACKAGE)

target/jest/installed: rust/wasm/build/jest.sh
	bash $<

test-npm: build browser npm target/jest/installed
	$(WITH_JS_TOOLS) $(BIN)/pytest --quiet --numprocesses auto rust/wasm/tests

# Building the package has run tsc.
check-npm: npm
	cargo fmt $(WASM_CRATES) --check
	cargo clippy --quiet $(WASM_CRATES) --target-dir target/wasm -- --deny warnings
	$(WITH_JS_TOOLS) biome ci --error-on-warnings

format-npm: $(JS_TOOLS)/installed
	cargo fmt $(WASM_CRATES)
	$(WITH_JS_TOOLS) biome check --write

generate-npm: npm
	$(WITH_JS_TOOLS) node rust/wasm/build/api.js $(JS_PACKAGE) | \
		LC_ALL=C sort -u -o rust/wasm/tests/public_api.txt rust/wasm/tests/public_api.txt -

# The notices that the wheel and the JavaScript package carry. A test fails when they are out of date.
ABOUT := target/about/bin/cargo-about
NOTICES := $(ABOUT) generate --offline --locked --fail --config tools/licenses/about.toml tools/licenses/about.hbs

$(ABOUT):
	cargo install --quiet --locked --features cli --root target/about cargo-about@0.9.3

licenses: $(ABOUT)
	cargo fetch --quiet
	cargo fetch --quiet --manifest-path rust/wasm/Cargo.toml
	$(NOTICES) --manifest-path rust/python/Cargo.toml --output-file rust/python/THIRD-PARTY-LICENSES.txt
	$(NOTICES) --manifest-path rust/wasm/Cargo.toml --output-file rust/wasm/THIRD-PARTY-LICENSES.txt \
		--target wasm32-unknown-unknown

packages: $(VENV)/packages.installed
	bash .ci/packages

platforms:
	bash .ci/platforms $(PLATFORMS)

$(BENCH)/installed: pyproject.toml
	$(PYTHON) -m venv $(BENCH)
	$(BENCH)/bin/python -m pip install --quiet "pip>=25.1"
	$(BENCH)/bin/python -m pip install --quiet --group bench
	touch $@

release: $(BENCH)/installed
	env -u VIRTUAL_ENV -u PYO3_PYTHON $(BENCH)/bin/python -m pip install --quiet --force-reinstall .

bench-npm: release npm
	$(WITH_JS_TOOLS) node benchmarks/javascript.start.mjs
	$(WITH_JS_TOOLS) $(BENCH)/bin/python benchmarks/javascript.py

bench-postgres: release postgresql
	$(BENCH)/bin/python benchmarks/postgres.py

bench: release
	$(BENCH)/bin/python benchmarks/speed.py
	$(BENCH)/bin/python benchmarks/frontend.py
	$(BENCH)/bin/python benchmarks/tables.py
	$(BENCH)/bin/python benchmarks/client.py
	$(BENCH)/bin/python benchmarks/lossy_network.py
	$(BENCH)/bin/python benchmarks/fairness.py
	$(BENCH)/bin/python benchmarks/review.py
	$(BENCH)/bin/python benchmarks/storage.py
	$(BENCH)/bin/python benchmarks/strength.py
