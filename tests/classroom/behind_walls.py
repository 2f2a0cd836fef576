"""Ways to run something behind each wall that this machine has."""

import os

import pytest

from common import walls

NAMED = os.environ.get(walls.CHOICE)


@pytest.fixture(params=["landlock", "pyeryx"])
def wall(request, monkeypatch):
    """Put this process, and the commands that it starts, behind one wall after the other."""
    monkeypatch.setenv(walls.CHOICE, request.param)
    if not walls.best_wall().launcher:
        assert request.param != NAMED, "the wall that the tests were asked to use is not here"
        pytest.skip(f"there is no {request.param} here")
    return request.param
