"""The time for which a laptop slept is not played."""

import re

import pytest

from player import Player

MINUTE = 60_000


class Laptop(Player):
    def sleep(self, milliseconds):
        """The clock jumps while the game waits for a key, however soon it asked to be woken."""
        self.jump = milliseconds
        return self.do()

    def read_keys(self, until):
        self.now += vars(self).pop("jump", 0)
        return super().read_keys(until)


@pytest.mark.parametrize("milliseconds", [10_000, MINUTE, 600 * MINUTE])
@pytest.mark.parametrize("flags", ["--rules classic", "--rules modern --mode ultra"])
def test_a_game_goes_on_from_where_the_lid_was_closed(flags, milliseconds):
    player = Laptop(flags).do(4000, "space")
    before = player.game.time
    player.sleep(milliseconds)
    assert player.game.locked == 1 and player.game.state == "running"
    seconds = float(re.search(r"time 0:(\d\d\.\d\d)", player.quit())[1])
    assert before <= 1000 * seconds + 10 < before + 2000


def test_a_machine_that_is_only_slow_loses_no_time():
    player = Laptop("--level 12").sleep(400)
    assert "time 0:00.40" in player.quit()
