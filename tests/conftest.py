import pytest
from hypothesis import HealthCheck, settings

import senselink_spacy

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=50,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cs():
    return senselink_spacy.load("cs")


@pytest.fixture(scope="session")
def en():
    return senselink_spacy.load("en")
