import os

from hypothesis import HealthCheck, settings

from profiles import QUICK_EXAMPLES

# Seeded and quick by default. HYPOTHESIS_PROFILE=deep looks further, at random.
shared = {"deadline": None, "database": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("quick", derandomize=True, max_examples=QUICK_EXAMPLES, **shared)
settings.register_profile("deep", derandomize=False, max_examples=2000, **shared)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
