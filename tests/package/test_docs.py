"""The manual's samples run and print what it shows, and its links lead somewhere."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from itertools import pairwise

import pytest
from jsonschema import Draft202012Validator

import cardrules
from cardrules import RacingDemon
from manual import DIVIDER, FENCED, PAGES, ROOT, blocks, check_outputs, matches, name, pages_with
from playing import played

PYTHON = [sys.executable, "-X", "utf8", "-W", "error"]
# rust/wasm/tests/test_package.py runs js, jsx, ts and html. Rust samples belong in doctests.
RUNNABLE = {"python", "sh", "js", "ts"}
# "python torch" is run by hand, since PyTorch is too large for CI.
KINDS = RUNNABLE | {"html", "jsx", "json", "json check", "python torch", "text layout"}

# The commands that are not run here, by how they start.
NOT_RUN = {
    r"make ": "the targets must exist, and .ci/run makes most of them",
    r"(python -m |uv )?pip install |cargo add ": ".ci/packages tries the ways of installing",
    r"npm install ": "rust/wasm/tests/conftest.py installs the packed file",
    r"python examples/atheris_example\.py ": "tests/demos/test_atheris_example.py runs it",
    r"python3 -m http\.server ": "tests/demos/web/browser serves the same folder",
    r"target/bench-venv/bin/python benchmarks/": "benchmarks need a release build",
    r"cargo (install|fuzz|mutants) |cd rust/fuzz$|mkdir -p corpus/": "campaigns are run by hand",
}
RUN = r"cardrules |python examples/network_chaos\.py$"

CALL_THE_TESTS = """
for _name, _test in list(globals().items()):
    if _name.startswith("test_"):
        _test()
"""


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=name)


def commands(block):
    lines = block.text.replace("\\\n", "").splitlines()
    return [words for line in lines if (words := shlex.split(line, comments=True))]


def all_commands(page):
    return [words for block in blocks(page, "sh") for words in commands(block)]


def starts(words, pattern):
    return re.match(pattern, " ".join(words))


@each(PAGES)
def test_no_block_goes_unchecked(page):
    assert {block.kind for block in blocks(page)} <= KINDS
    assert {block.kind for block in blocks(page) if block.output} <= RUNNABLE
    assert not re.search("```|~~~", FENCED.sub("", page.read_text("utf-8"))), "a fence is left open"
    known = "|".join([RUN, *NOT_RUN])
    assert [words for words in all_commands(page) if not starts(words, known)] == []
    for block in blocks(page, "sh"):
        assert block.output is None or all(starts(words, RUN) for words in commands(block))


@each(pages_with("python"))
def test_the_code_runs(page, tmp_path, monkeypatch):
    """A page's blocks share one namespace, and a person's input ends at once."""
    # Hypothesis then has a fixed seed and no deadline.
    monkeypatch.setenv("CI", "true")
    [host] = [block for block in blocks(ROOT / "docs/table.md") if "def serve(" in block.text]
    (tmp_path / "host.py").write_text(host.text, "utf-8")
    samples = blocks(page, "python")
    code = f"print({DIVIDER!r})\n".join(sample.text for sample in samples)
    (tmp_path / "page.py").write_text(code + CALL_THE_TESTS, "utf-8")
    result = subprocess.run(
        [*PYTHON, "page.py"], cwd=tmp_path, input="", capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0, result.stderr
    check_outputs(samples, result.stdout)


def test_the_whole_programs_pass_a_strict_type_check(tmp_path):
    pytest.importorskip("mypy")
    for program, page in {"play": "tutorial", "host": "table", "client": "client"}.items():
        text = blocks(ROOT / f"docs/{page}.md", "python")[-1].text
        (tmp_path / f"{program}.py").write_text(text, "utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", "."]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr


def run(words, folder):
    """Long runs are cut short, and a person's input ends at once."""
    typed = ""
    if "<" in words:
        *words, _, source = words
        typed = (folder / source).read_text("utf-8")
    if words[1] == "check" and not {"--games", "--seconds"} & {*words}:
        words = [*words[:3], "--games", "50", *words[3:]]
    shorter = {"--games": "50", "--seconds": "0.2"}
    words = [shorter.get(flag, word) for flag, word in pairwise(["", *words])]
    words = [str(ROOT / word) if word.startswith("examples/") else word for word in words]
    command = [*PYTHON, *(words[1:] if words[0] == "python" else ["-m", *words])]
    result = subprocess.run(command, cwd=folder, input=typed, capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stderr) == (0, ""), words
    return result.stdout


@each([page for page in PAGES if any(starts(words, RUN) for words in all_commands(page))])
def test_the_commands_run(page, tmp_path):
    game = played(RacingDemon(4, seed=1), 1, 50)
    (tmp_path / "game.txt").write_text(game.to_record(), "utf-8")
    (tmp_path / "game.json").write_text(game.to_json(), "utf-8")
    for block in blocks(page, "sh"):
        printed = "".join(
            run(words, tmp_path)
            for words in commands(block)
            if starts(words, RUN) and ("node" not in words or shutil.which("node"))
        )
        assert block.output is None or matches(block.output, printed), printed


def test_the_make_targets_exist():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    named = set(re.findall(r"(?:^|`)make ([\w-]+)(?:`|$| +#)", text, re.M))
    assert {"test", "check", "npm"} <= named
    assert named <= set(re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text("utf-8"), re.M))


def json_values(block):
    """Each value starts at the left margin, and may go on over indented lines."""
    return [json.loads(text) for text in re.split(r"\n(?=[{\[])", block.text)]


@each(pages_with("json"))
def test_json_samples_load_or_fit_the_schema(page):
    definitions = json.loads((ROOT / "python/cardrules/schema.json").read_bytes())["$defs"]
    shapes = ["TableRequest", "TableMessage", "View", "Event", "Refusal"]
    either = [{"$ref": f"#/$defs/{shape}"} for shape in shapes]
    validator = Draft202012Validator({"$defs": definitions, "anyOf": either})
    for value in (value for block in blocks(page, "json") for value in json_values(block)):
        if "format" in value:
            cardrules.from_json(json.dumps(value))
        else:
            validator.validate(value)


def test_the_checkers_conversation_is_a_real_one():
    [block] = [block for page in PAGES for block in blocks(page, "json check")]
    start, move, answer = json_values(block)
    game = RacingDemon(start["players"], decks=start["decks"])
    game.play(move["seat"], move["move"])
    heard = []

    def program(message):
        heard.append(message)
        return answer if message == move else {}

    report = cardrules.check(RacingDemon, program, replay=game.to_record())
    assert heard == [start, move]
    assert (report.fault, sorted(report.compared)) == (None, sorted(answer))


@each(pages_with("text layout"))
def test_the_folders_of_a_layout_exist(page):
    [block] = blocks(page, "text layout")
    parent = ROOT
    for indent, names in re.findall(r"^( *)((?:\S+/(?: +|$))+)", block.text, re.M):
        folders = [(parent if indent else ROOT) / folder for folder in names.split()]
        assert [folder for folder in folders if not folder.is_dir()] == []
        parent = parent if indent else folders[0]


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each(PAGES)
def test_links_lead_somewhere(page):
    def is_sound(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))
    assert [link for link in links if not is_sound(link)] == []


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"^\|.*", prose(ROOT / "README.md"), re.M))
    pages = [name(page) for page in PAGES if page.parent.name == "docs"]
    assert [page for page in pages if not any(f"({page})" in row for row in listed)] == []
