"""Training's pages, whole, against the text files in screens/."""

import random

import pytest

from snapshots import assert_as_it_was
from test_fumens import TKI
from trainee import Trainee

SCREENS = {
    "menu": Trainee,
    "puzzle": lambda: Trainee().enter("T-spin"),
    "solved": lambda: Trainee(palette=0).enter("Dig").solve(),
    "opener": lambda: Trainee().enter("TKI"),
    "fumen": lambda: Trainee(TKI, palette=0).tap("left"),
    "strict-sprint": lambda: Trainee(palette=0).choose("Strict").do(3001).tap("left right space"),
}


@pytest.mark.parametrize("name", SCREENS)
def test_the_screen_is_as_it_was(name):
    random.seed(1)
    assert_as_it_was(SCREENS[name](), name, beside=__file__)
