"""Version 2 of the replay: every press is told, a half turn is one turn, and gravity is chosen."""

from pathlib import Path

import pytest

import tetris
from consoles.evidence import kept_files, score_entries
from helpers import played, replay
from player import Player

LOSE = ["space"] * 20


def told(player):
    """List the actions in a game's replay, with the word that may follow each."""
    return [event.split(maxsplit=1)[1] for event in player.events if not event.endswith("end")]


def test_a_new_game_is_of_version_2(home):
    Player("--record a.txt").do("space").quit()
    for path in Path("a.txt"), *kept_files(home):
        assert path.read_text().startswith("tetris-replay 2\n")


def test_the_repeats_of_a_key_that_is_down_are_held():
    player = Player("--pieces O").do("left press", 600, "left release", "left press")
    assert told(player) == ["left", "left held", "left held", "left held", "left"]


def test_with_no_releases_the_first_repeat_passes_for_a_press():
    player = Player("--pieces O").do("left", 400, *["left", 33] * 9)
    assert told(player) == ["left", "left", "left held", "left held"]


def test_a_first_repeat_that_reaches_the_wall_is_still_shown_up():
    player = Player("--pieces O").do("left", "left", "f", "left", 400, *["left", 33] * 9)
    assert told(player) == ["left"] * 4 + ["left held"]


@pytest.mark.parametrize("key, action, column", [("[", "left", 0), ("]", "right", 9)])
@pytest.mark.parametrize("rules", ["classic", "modern", "tiny"])
def test_a_wall_key_is_one_press(rules, key, action, column):
    player = Player(f"--rules {rules} --pieces O").do(key)
    assert column in [cell[1] for cell in tetris.block_cells(player.game)]
    assert told(player)[0] == action
    assert set(told(player)[1:]) == {f"{action} held"}
    assert player.game.presses == 1


def test_a_wall_key_stops_at_the_stack_and_counts_even_in_vain():
    player = Player(game="size 8x4; pieces O" + "; row .X......" * 4, version=2)
    player.do("[", "f", "[")
    assert told(player) == ["left", "left"]
    assert min(column for _, column in tetris.block_cells(player.game)) == 2


def test_a_soft_drop_to_the_floor_is_one_press():
    player = Player("--pieces O --soft-drop 0").do("down")
    assert told(player) == ["down"] + ["down held"] * 16


@pytest.mark.parametrize("text", ["0 left held", "0  LEFT\tHeld  # quickly"])
def test_held_reads_as_people_type_it(text):
    game = played(text)
    assert game.column == played("0 left").column
    assert game.presses == 0


def test_a_half_turn_on_the_floor_stays_in_its_columns():
    player = Player("--rules modern --pieces T --soft-drop 0").do("down", "a")
    assert told(player)[-1] == "rotate-half"
    assert tetris.block_cells(player.game) == [(18, 3), (18, 4), (18, 5), (19, 4)]


@pytest.mark.parametrize("keys", ["p [ space", "u [ space", "r [ space", "u u [ space"])
def test_a_game_that_goes_on_from_version_1_stays_version_1(home, keys):
    Path("a.txt").write_bytes(replay("0 drop; 5 drop"))
    Player("--resume a.txt").type(keys).quit()
    texts = [path.read_text() for path in kept_files(home)]
    assert any("left" in text for text in texts)
    for text in texts:
        assert text.startswith("tetris-replay 1\n")
        assert "held" not in text


def test_a_new_start_after_a_game_of_version_1_is_of_version_2():
    player = Player(game="pieces O").do(*LOSE, 600)
    assert "Keys a piece not known" in player.listed
    assert player.choose("Same pieces").game.setup.version == 2
    assert Player(game="pieces O").do("r").game.setup.version == 2


def test_keys_a_piece_counts_the_whole_of_a_resumed_game():
    Player("--pieces O").do(*["space"] * 6).quit()
    player = Player("--resume").type("p" + " left right space" * 4)
    assert "Pieces 9," in player.listed
    assert "Keys a piece 1.67" in player.listed


@pytest.mark.parametrize("rules", tetris.RULES)
def test_without_gravity_nothing_moves_and_the_game_sleeps(rules):
    player = Player(f"--rules {rules} --gravity none --soft-drop 0 --hint no").do("down")
    before = player.text
    player.do(600_000)
    assert player.text == before
    assert player.wakes == 0


def test_a_chosen_gravity_is_kept_and_does_not_rank(home):
    player = Player("--gravity 100 --level 9").do(450)
    assert player.game.row == 4
    player.do(*LOSE)
    assert "its gravity was chosen" in player.listed
    assert "gravity 100\n" in kept_files(home)[0].read_text()
    assert score_entries(home) == []


def test_a_long_wait_without_gravity_takes_no_time_to_read():
    game = played(f"gravity none; {10**14} left")
    assert (game.time, game.locked) == (10**14, 0)


def test_a_game_without_gravity_can_be_watched_and_taken_back():
    Path("a.txt").write_bytes(replay("gravity none; 2000 drop; 4000 drop"))
    player = Player("--replay a.txt").do(5000)
    assert "Pieces: 2/2" in player.text
    player.do("enter", "u")
    assert player.game.locked == 1


@pytest.mark.parametrize("text", ["0", "60001", "off", "1.5"])
def test_a_bad_gravity_is_refused(text):
    with pytest.raises(tetris.BadInput, match="none, must be a whole number from 1 to 60000"):
        tetris.parse_command_line(["--gravity", text])


def test_a_lock_tells_what_it_did():
    game = played("rules modern; size 4x6; pieces I; 100 drop")
    cells = (5, 0), (5, 1), (5, 2), (5, 3)
    assert game.locks == [tetris.Lock("I", cells, 100, 1, 39, combo=1, all_clear=True)]
    assert game.new_locks == game.locks
    tetris.play(game, 100, "left")
    assert game.new_locks == []
