"""A subinterpreter is refused, whoever imports first, and the main interpreter is unharmed."""

import sys
from importlib.util import find_spec

import pytest

from processes import run

REFUSED = """
    try:
        import cardrules
    except ImportError as error:
        print("does not support loading in subinterpreters" in str(error), flush=True)
"""
PLAY = """
    import pickle, cardrules
    from cardrules import views
    view = cardrules.RacingDemon(2, seed=1).view(0)
    assert isinstance(view, views.RacingDemonView) and view.phase is cardrules.Phase.READY
    assert pickle.loads(pickle.dumps(view)) == view and repr(view) and view.to_text()
    print("played", flush=True)
"""
SHARED_GIL = f"""
    import _testcapi, textwrap
    _testcapi.run_in_subinterp(textwrap.dedent({REFUSED!r}))
"""
OWN_GIL = f"""
    import textwrap
    from concurrent import interpreters
    other = interpreters.create()
    other.exec(textwrap.dedent({REFUSED!r}))
    other.close()
"""
needs_3_14 = pytest.mark.skipif(sys.version_info < (3, 14), reason="new in Python 3.14")
needs_testcapi = pytest.mark.skipif(
    not find_spec("_testcapi"), reason="needs CPython's test module"
)


@pytest.mark.parametrize(
    "attempt",
    [pytest.param(SHARED_GIL, marks=needs_testcapi), pytest.param(OWN_GIL, marks=needs_3_14)],
    ids=["shared GIL", "own GIL"],
)
def test_importing_is_refused_before_and_after_the_main_interpreter_plays(attempt):
    assert run(attempt, PLAY, attempt, PLAY).split() == ["True", "played"] * 2


@needs_3_14
@pytest.mark.parametrize("call", ["simulate(cardrules.RacingDemon, ", "fuzz("])
def test_a_pool_of_them_is_refused_as_an_executor(call):
    attempt = f"""
        import cardrules
        from concurrent.futures import InterpreterPoolExecutor
        with InterpreterPoolExecutor(1) as pool:
            try:
                cardrules.{call}games=9, executor=pool)
            except TypeError as error:
                print(error)
    """
    refusal, played = run(attempt, PLAY).splitlines()
    assert "does not support subinterpreters: use a ThreadPoolExecutor" in refusal
    assert played == "played"
