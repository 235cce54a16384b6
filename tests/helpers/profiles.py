"""Settings that follow the Hypothesis profile, which conftest.py chooses."""

from hypothesis import settings

QUICK_EXAMPLES = 60


def scaled_examples(factor, parent=None, **more):
    """Settings with `factor` times the profile's examples: fewer for a test that is costly."""
    return settings(parent, max_examples=round(settings.default.max_examples * factor), **more)
