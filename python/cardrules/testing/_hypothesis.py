"""What the state machine needs of Hypothesis beyond its documented API."""

from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from weakref import WeakKeyDictionary

from hypothesis import currently_in_test_context
from hypothesis.control import current_build_context

# How long Hypothesis may go on after the first failure. By itself it would take five minutes.
MAX_SHRINKING_SECONDS = 5.0


@dataclass
class _Failures:
    deadline: float
    choices: list[tuple[object, ...]] = field(default_factory=list)
    """What was drawn in each failing run."""


_failures_by_test: WeakKeyDictionary[object, _Failures] = WeakKeyDictionary()


def note_failure() -> None:
    """Says that this run has failed. The first such starts the clock for shrinking."""
    if currently_in_test_context():
        with suppress(AttributeError):
            context = current_build_context()
            fresh = _Failures(monotonic() + MAX_SHRINKING_SECONDS)
            failures = _failures_by_test.setdefault(context.wrapped_test, fresh)
            failures.choices.append(context.data.choices)


def abandon_run_if_time_is_up() -> None:
    """Ends a run that would only try another way to shrink, as if its data had run out.

    That is the one outcome which Hypothesis does not check against earlier runs. A failing run is
    always played again, since Hypothesis would otherwise call the test flaky.
    """
    if currently_in_test_context() and not is_last_replay():
        with suppress(AttributeError):
            context = current_build_context()
            failures = _failures_by_test.get(context.wrapped_test)
            if failures is None or monotonic() < failures.deadline:
                return
            if tuple(context.data.prefix or ()) not in failures.choices:
                context.data.mark_overrun()


def is_last_replay() -> bool:
    """Whether this run is the one that Hypothesis reports, after all its shrinking."""
    return currently_in_test_context() and current_build_context().is_final


def turn_off_mutation() -> None:
    """Gives every run a game of its own.

    Hypothesis makes most runs by changing the later steps of an earlier one, on the same deal. It
    leaves alone what is drawn within a set, so this opens one round the whole run. Where a release
    of Hypothesis has no such thing, runs only share more deals.
    """
    if currently_in_test_context():
        with suppress(ImportError, AttributeError):
            from hypothesis.internal.conjecture.data import UNIQUE_COLLECTION_LABEL

            current_build_context().data.start_span(UNIQUE_COLLECTION_LABEL)
