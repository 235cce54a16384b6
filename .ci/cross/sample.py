"""A pytest plugin that runs a sample of the tests, for a platform that is emulated slowly.

It keeps every test of stored data, of pinned results and of daemon threads, which depend on how
the wheel was linked. Of the rest of each file it keeps the first and every twentieth.
"""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

STEP = 20


@cache
def reads_stored_data(file: Path) -> bool:
    return re.search(r"fixtures\b|conformance\.jsonl", file.read_text("utf-8")) is not None


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    seen: Counter[Path] = Counter()
    kept: list[pytest.Item] = []
    left_out: list[pytest.Item] = []
    for test in items:
        is_vital = re.search("pinned|daemon", test.name) or reads_stored_data(test.path)
        (kept if is_vital or seen[test.path] % STEP == 0 else left_out).append(test)
        seen[test.path] += 1
    items[:] = kept
    config.hook.pytest_deselected(items=left_out)
