"""Every game is a file of its own. test_crashes.py does this to real processes."""

import os
import re
import shutil
from pathlib import Path

import pytest

import tetris
from consoles.evidence import score_entries
from helpers import actions_in, replay
from player import Player


def kept(home, folder="*"):
    return sorted(home.glob(f"games/{folder}/*.txt"))


def result(path):
    return tetris.summarize(tetris.run_replay(path.read_bytes()))


def leave(pieces, flags="", age=0):
    """Play some pieces and quit, so many seconds ago."""
    player = Player(f"{flags} --seed 3").do(*["space"] * pieces)
    player.quit()
    path = Path(tetris.game_path(tetris.UNFINISHED, player.kept.name))
    os.utime(path, (path.stat().st_mtime - age,) * 2)
    return path


def test_a_game_is_kept_from_its_first_lock_and_then_move_by_move(home):
    player = Player().type("left up")
    assert kept(home) == []
    for key in "space", "right", "z":
        player.do(key)
        assert actions_in(*kept(home)) == player.actions
    player.do(30_000)
    assert result(*kept(home))["locked"] == player.game.locked > 1


def test_a_game_with_no_lock_leaves_nothing(home):
    Player().type("left r up").quit()
    assert kept(home) == []


def test_a_short_game_never_replaces_a_long_one(home):
    long = leave(6, age=9)
    before = long.read_bytes()
    leave(1)
    assert long.read_bytes() == before and len(kept(home)) == 2


def test_resume_takes_the_newest_and_it_goes_on_as_the_same_game(home):
    leave(5, age=9)
    path = leave(2, "--rules modern")
    player = Player("--resume")
    assert "PAUSED" in player.text and (player.game.rules.name, player.game.locked) == ("modern", 2)
    player.type("p space").quit()
    assert result(path) == tetris.summarize(player.game) and len(kept(home)) == 2


def test_the_menu_continues_it_too_and_keeps_what_was_being_played(home):
    leave(5, "--rules modern")
    player = Player().do("m")
    assert "Continue modern marathon" in player.words
    assert player.do("enter").type("p left space m enter").game.locked == 6
    player.do("m").choose("New game").do("space").quit()
    assert sorted(result(path)["locked"] for path in kept(home)) == [1, 6]


def test_resume_passes_over_a_restarted_game_and_unknown_rules(home, monkeypatch):
    leave(1, age=9)
    Player().type("space left space r").quit()
    with monkeypatch.context() as patch:
        patch.setitem(tetris.RULES, "mine", tetris.CLASSIC._replace(name="mine"))
        leave(3, "--rules mine")
    assert Player("--resume").game.locked == 1 and len(kept(home)) == 3


def test_a_game_that_is_open_is_not_taken_up_twice(home):
    leave(1, age=9)
    leave(2)
    first, second = Player("--resume"), Player("--resume")
    assert (first.game.locked, second.game.locked) == (2, 1)
    with pytest.raises(tetris.BadInput, match="open in another window"):
        Player("--resume")
    assert "A newer game could not" in second.words and "A newer game" not in first.words
    third = Player().do("m").choose("Games").do("enter").choose("Continue")
    assert "open in another window" in third.text


@pytest.mark.parametrize("tail", [b"", b"12", b"999 ro", b"999 rotate", b"\0" * 4096, b"9 le\0\0"])
def test_a_killed_game_goes_on_from_its_last_whole_event(home, tail):
    player = Player().type("space left space right")
    player.crash()
    with open(*kept(home), "ab") as file:
        file.write(tail)
    Player("--resume").type("p z").quit()
    assert actions_in(*kept(home)) == [*player.actions, "rotate-back"]


def test_a_game_killed_as_it_ended_is_ranked_once_at_the_next_start(home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(tetris.KeptGame, "close", lambda *_: None)
        Player().do(*["space"] * 20).crash()
    assert score_entries(home) == []
    for _ in range(2):
        Player().quit()
        assert len(score_entries(home)) == len(kept(home, "finished")) == 1


def test_a_game_ranks_once_however_often_it_is_resumed(home):
    leave(3)
    Player("--resume").do("p", *["space"] * 20).quit()
    [path] = kept(home, "finished")
    for _ in range(2):
        Player(f"--resume {shutil.copy(path, 'sent.txt')}").quit()
    assert len(score_entries(home)) == len(kept(home)) == 1


def test_resuming_a_file_goes_on_in_an_unranked_copy(home):
    Path("a.txt").write_bytes(data := replay("0 drop").rstrip())
    Player("--resume a.txt").type("p space").quit()
    player = Player("--resume").do("p", *["space"] * 20)
    assert "unranked" in player.text and score_entries(home) == []
    assert Path("a.txt").read_bytes() == data and result(*kept(home))["state"] == "over"


def test_the_page_lists_the_longest_unfinished_first_and_the_restarted_last(home):
    for pieces in 2, 6, 4:
        leave(pieces, "--rules modern")
    player = Player("--rules tiny").do(*["space"] * 7, "r", *["space"] * 30, "m").choose("Games")
    abouts = [player.words, *(player.do("down").words for _ in range(5))]
    counts = [6, 4, 2, player.game.locked, player.game.locked, 7]
    assert all(f" {count} pieces," in words for count, words in zip(counts, abouts))
    assert re.search("Unfinished.*Latest tiny.*Best of tiny marathon 1. .*Restarted", player.words)


def test_a_kept_game_can_be_continued_watched_played_again_or_found(home):
    path = leave(4, "--rules modern")

    def its_page():
        return Player().do("m").choose("Games").do("enter")

    assert "Pieces: 4/4" in its_page().choose("Watch").do(10).text
    game = its_page().choose("Same pieces").game
    assert (game.setup.seed, game.rules.name, game.locked) == (3, "modern", 0)
    player = its_page().choose("Its file")
    assert player.app.last_words == [str(path)]
    assert path.name in "".join(player.words.split())
    assert its_page().choose("Continue").game.locked == 4


def test_more_shows_more_and_an_unreadable_game_is_listed_and_left_alone(home):
    path = [leave(1) for _ in range(6)][0]
    path.write_bytes(damaged := b"tetris-replay 2\n" * 50)
    player = Player().do("m").choose("Games")
    assert player.words.count("classic marathon") == 4
    assert player.choose("More").words.count("classic marathon") == 5
    assert "cannot be read" in player.words
    Player("--resume").quit()
    assert path.read_bytes() == damaged


def test_a_deleted_game_keeps_its_score(home):
    Player().do(*["space"] * 20)
    kept(home)[0].unlink()
    assert "no replay" in Player().do("m").choose("Games").do("enter").text


def test_with_nowhere_to_write_the_first_frames_say_so_and_play_goes_on(home):
    home.write_text("a file, where the folder should be")
    player = Player()
    assert "not being kept" in player.words
    assert "not being kept" in player.do(*["space"] * 20).words and "GAME OVER" in player.text
    assert "No games yet" in player.do("m").choose("Games").text


@pytest.mark.parametrize("chosen", ["", "~/mine", "~nobody-at-all/mine"])
def test_no_folder_is_ever_named_with_a_tilde(monkeypatch, tmp_path, chosen):
    for name in "XDG_DATA_HOME", "XDG_CONFIG_HOME", "APPDATA":
        monkeypatch.setenv(name, "relative")
    monkeypatch.setenv("TETRIS_HOME", chosen)
    monkeypatch.setattr(os.path, "expanduser", lambda path: path)  # As with no home folder.
    assert "not being kept" in Player().type("g space").words
    assert list(tmp_path.iterdir()) == []


def test_a_tilde_is_expanded_and_a_relative_system_folder_is_ignored(monkeypatch, tmp_path):
    for name in "XDG_DATA_HOME", "XDG_CONFIG_HOME", "APPDATA":
        monkeypatch.setenv(name, "relative")
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path / "user"))
    for chosen in "", "~/mine":
        monkeypatch.setenv("TETRIS_HOME", chosen)
        Player().type("g space").quit()
    assert os.listdir() == ["user"] and len(list(tmp_path.rglob("unfinished/*"))) == 2


def test_a_killed_game_is_filed_and_ranked_once_as_of_the_day_that_it_was_played(home):
    (home / "games" / "playing").mkdir(parents=True)
    for _ in range(2):  # As if the first try had been killed after it had ranked the game.
        (path := home / "games" / "playing" / "old.txt").write_bytes(replay("0 drop; " * 30))
        os.utime(path, (1e9, 1e9))
        Player()
    assert [path.stat().st_mtime for path in kept(home, "finished")] == [1e9, 1e9]
    assert [entry.split()[8][:7] for entry in score_entries(home)] == ["2001-09"]


def test_more_goes_on_at_the_first_new_game_of_its_own_list_and_finds_the_longest(home):
    leave(7, age=99)
    for _ in range(40):
        leave(1)
    for pieces in range(6, 1, -1):
        Player().do(*["space"] * pieces, "r")
    player = Player().do("m").choose("Games")
    assert " 7 pieces," in player.words and "> More" in player.do("up").text
    assert " 2 pieces," in player.do("enter").words


def test_junk_in_a_games_place_is_not_called_empty(home):
    leave(1).write_text("junk")
    player = Player().do("m").choose("Games")
    assert "> This game cannot be read" in player.words
    player.do("enter").choose("Show what is wrong")
    assert "not a replay" in player.words


def test_a_first_record_that_cannot_be_made_is_refused():
    with pytest.raises(tetris.BadInput, match="cannot write"):
        Player("--record nowhere/a.txt")
