import os

import pytest

from untold_server.rules.registry import REFEREES

SEEDS = range(int(os.environ.get("PROPERTY_SEEDS", 4)))


@pytest.fixture(params=REFEREES)
def game(request):
    return request.param


@pytest.fixture(params=SEEDS)
def seed(request):
    return request.param
