"""Without pyeryx the wall's tests are skipped. In CI, that must not pass for success."""

import os
import sys

import pytest

from common import walls


@pytest.mark.slow
@pytest.mark.skipif(not os.environ.get("CI"), reason="only CI insists on pyeryx")
@pytest.mark.skipif(sys.version_info < (3, 12), reason="pyeryx needs Python 3.12")
def test_pyeryx_loads(monkeypatch):
    monkeypatch.setenv(walls.CHOICE, "pyeryx")
    assert walls.best_wall().launcher, walls.no_wall()
