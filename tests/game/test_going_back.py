"""Every way of going back gives the position that the player had, and harms no file."""

import io
import os
import re
from pathlib import Path

import pytest

import tetris
from consoles.evidence import kept_files
from helpers import played, replay, stack
from player import Player

TWO_ROWS = "pieces O; 100 drop; 100 garbage 2; 100 garbage 2"


def opened(flag, text):
    Path("a.txt").write_bytes(replay(text))
    return Player(f"{flag} a.txt --no-color")


def grey_rows(player):
    return sum("%%" in line for line in player.text.split("\n"))


@pytest.mark.parametrize(
    "text",
    [
        TWO_ROWS,
        "pieces O; 0 garbage 2; 0 garbage 2",
        "pieces O; 100 drop; 150 left; 200 garbage 2; 1300 garbage 2",
        "pieces O; 18000 end; 18000 garbage 2; 18000 garbage 2",
        "pieces O; 18000 garbage 2; 18000 garbage 2",
    ],
)
@pytest.mark.parametrize("keys", ["p space u", "p space u space f space u u", "p space r"])
def test_an_undo_keeps_the_garbage_that_its_piece_found(text, keys):
    player = opened("--resume", text).type(keys)
    assert grey_rows(player) == 2
    assert stack(player.game) == stack(played(text))
    assert stack(tetris.run_replay(bytes(player.kept.replay))) == stack(played(text))


def test_garbage_that_followed_a_lock_goes_back_with_it():
    assert grey_rows(opened("--resume", TWO_ROWS).do("u")) == 0


@pytest.mark.parametrize("keys", ["p n", "p n n b", "p right", "p n right left", "p n n b enter"])
def test_the_viewer_never_stops_between_a_lock_and_its_garbage(keys):
    player = opened("--replay", TWO_ROWS + "; 200 left; 300 drop; 400 left").type(keys)
    assert player.game.locked == 1
    assert grey_rows(player) == 2


def test_a_step_back_passes_a_lock_and_its_garbage_together():
    player = opened("--replay", TWO_ROWS + "; 200 left").type("p n left")
    assert player.game.locked == 0
    assert grey_rows(player) == 0


def test_the_viewers_start_has_the_garbage_of_the_start():
    player = opened("--replay", "0 garbage 1; 0 garbage 2; 500 drop; 900 end").do(600, "p", "r")
    assert grey_rows(player) == 2


def test_playing_on_after_the_end_keeps_the_garbage():
    player = opened("--replay", "pieces O" + "; 1 drop" * 7 + "; 1 garbage 0; 1 garbage 0; 2 drop")
    assert "GAME OVER" in player.do(10).text
    player.do("enter")
    assert player.game.locked == 7
    assert grey_rows(player) == 2


def long_game():
    """Give the events of 300 pieces that clear rows as they go."""
    moves = "; {0} left; {0} drop; {0} right; {0} drop"
    return "rules modern; size 4x20; pieces O" + "".join(map(moves.format, range(150)))


def test_an_undo_in_a_long_game_is_exact():
    player = opened("--resume", long_game())
    assert re.search(r"LINES.*\n +300 ", player.text)
    assert re.search(r"LINES.*\n +298 ", player.do("u").text)
    assert re.search(r"LINES.*\n +238 ", player.do(*["u"] * 60).text)
    from_the_start = tetris.run_replay(Path(player.kept.path).read_bytes())
    assert player.game.locked == 239
    assert player.game.locks == from_the_start.locks
    assert player.game.presses == from_the_start.presses
    assert tetris.summarize(player.game) == tetris.summarize(from_the_start)


@pytest.mark.parametrize("gap", [60, 105, 115, 130, 150, 250])
def test_five_taps_of_u_take_back_five_pieces(gap):
    player = opened("--resume", long_game()).do(*["u", gap] * 5, 300)
    assert player.game.locked == 295


@pytest.mark.parametrize("gap", [105, 115, 130, 150])
def test_so_do_quick_taps_after_a_slower_one(gap):
    player = opened("--resume", long_game()).do("u", 300, *["u", gap] * 4, 300)
    assert player.game.locked == 295


@pytest.mark.system
def test_an_undo_never_lets_go_of_the_file(home, monkeypatch):
    player = Player().type("space left space right space u")
    released = []
    monkeypatch.setattr(player.kept, "release", lambda: released.append(True))
    file = player.kept.file
    player.type("f u")
    assert not released
    assert player.kept.file is file
    Player()  # A second window files whatever it can take.
    assert sorted(path.parent.name for path in kept_files(home)) == ["playing", "restarted"]


def test_an_undo_changes_only_the_end_of_a_file_that_was_resumed(home):
    Player().type("space left space right space u").quit()
    player = Player("--resume").type("p space f space")
    before = Path(player.kept.path).read_bytes()
    player.do("u")
    after = Path(player.kept.path).read_bytes()
    assert b"# running" in after
    assert before.startswith(after)
    assert tetris.run_replay(after).locked == 3


@pytest.mark.system
def test_drafts_that_a_kill_left_are_removed_but_not_one_in_use(home):
    playing = home / "games" / "playing"
    playing.mkdir(parents=True)
    dead = [playing / "game.txt.41", home / "remembered.txt.42"]
    spared = [playing / "other.txt.43", home / "settings.txt.1"]
    for path in dead + spared:
        path.write_text("half")
    with io.FileIO(spared[0], "r+") as in_use:
        tetris.reserve(in_use, wait=False)
        Player()
    assert [path for path in dead + spared if os.path.exists(path)] == spared
