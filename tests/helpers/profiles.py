"""The Hypothesis profiles, and settings that follow the one in use."""

import os

from hypothesis import HealthCheck, settings

QUICK_EXAMPLES = 60


def load_profile():
    """Seeded and quick by default. HYPOTHESIS_PROFILE=deep looks further, at random."""
    shared = {"deadline": None, "database": None, "suppress_health_check": [HealthCheck.too_slow]}
    settings.register_profile("quick", derandomize=True, max_examples=QUICK_EXAMPLES, **shared)
    settings.register_profile("deep", derandomize=False, max_examples=2000, **shared)
    settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def scaled_examples(factor, parent=None, **more):
    """Settings with `factor` times the profile's examples: fewer for a test that is costly."""
    return settings(parent, max_examples=round(settings.default.max_examples * factor), **more)
