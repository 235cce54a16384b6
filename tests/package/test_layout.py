"""Imports run one way, in the core, the binding and the Python package."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "python" / "cardrules"


@pytest.mark.parametrize(
    ("index", "prefix"),
    [
        ("core/src/lib.rs", "crate"),
        ("core/src/formats/mod.rs", "crate::formats"),
        ("core/src/formats/json/mod.rs", "super"),
        ("core/src/formats/record/mod.rs", "super"),
        ("toolkit/src/lib.rs", "crate"),
        ("python/src/lib.rs", "crate"),
        ("python/src/convert/mod.rs", "super"),
        ("python/src/classes/mod.rs", "super"),
        ("wasm/src/lib.rs", "crate"),
    ],
)
def test_each_rust_module_uses_only_those_listed_above_it(index, prefix):
    index = ROOT / "rust" / index
    if not index.parents[1].exists():
        pytest.skip("the sdist leaves this crate out")
    order = re.findall(r"^(?:pub )?mod (\w+);", index.read_text("utf-8"), re.M)
    assert len(order) > 3
    for at, module in enumerate(order):
        for path in [*index.parent.glob(f"{module}.rs"), *index.parent.glob(f"{module}/**/*.rs")]:
            code = re.sub(r"//.*", "", path.read_text("utf-8"))
            paths = re.findall(rf"(?<!\$)\b{prefix}::(\w+|\{{[^}}]*)", code)
            used = {name for found in paths for name in re.findall(r"\w+", found)}
            # Macros are exported at the root, but belong to the list of games.
            used = {"games" if re.match("(for|with)_", name) else name for name in used}
            assert used <= set(order[: at + 1]), path


def module_name(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


def imports_that_run(node):
    """Those inside functions too, but not those for type checkers alone."""
    if isinstance(node, ast.ImportFrom | ast.Import):
        yield node
    elif not (
        isinstance(node, ast.If) and re.fullmatch(r"[\w.]*TYPE_CHECKING", ast.unparse(node.test))
    ):
        for child in ast.iter_child_nodes(node):
            yield from imports_that_run(child)


def test_the_python_modules_import_each_other_in_no_circle():
    modules = {module_name(path): path for path in PACKAGE.rglob("*.py")}
    known = {*modules, "cardrules._native"}
    graph = {name: set() for name in modules}
    for name, path in modules.items():
        for node in imports_that_run(ast.parse(path.read_bytes())):
            for alias in node.names:
                if isinstance(node, ast.Import):
                    graph[name].add(alias.name)
                else:
                    inner = f"{node.module}.{alias.name}"
                    graph[name].add(inner if inner in known else node.module)
    assert "cardrules.views" in graph["cardrules.events"]
    assert "cardrules._pydantic" in graph["cardrules"]
    TopologicalSorter(graph).prepare()
