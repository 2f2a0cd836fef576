"""Kept games on disks that are full, read-only, shared, or without locks."""

import errno
import os
import sys
from pathlib import Path

import pytest

import disks
import tetris
from consoles.evidence import kept_files, score_entries
from helpers import actions_in, replay
from player import Player

pytestmark = pytest.mark.system
DISKS = {
    "plain": lambda patch: None,
    "ENOLCK": disks.without_locks,
    "ENOSYS": lambda patch: disks.without_locks(patch, errno.ENOSYS),
    "EOPNOTSUPP": lambda patch: disks.without_locks(patch, errno.EOPNOTSUPP),
    "SMB": disks.like_smb,
    "NTFS": disks.like_ntfs,
}
LOSE = ["space"] * 20


@pytest.fixture(params=DISKS)
def any_disk(request, monkeypatch):
    DISKS[request.param](monkeypatch)


@pytest.fixture
def full(monkeypatch):
    return disks.that_fills(monkeypatch)


def folders(home):
    """List the folder of every file under games/, whatever its name."""
    return sorted(path.parent.name for path in home.glob("games/*/*"))


def test_one_window_quits_resumes_finishes_and_ranks(any_disk, home):
    assert "--resume" in Player("--record a.txt --log b.txt").type("left space").quit()
    player = Player("--resume").do("p", *LOSE)
    assert "kept" not in player.text and "tetris:" not in player.quit()
    assert folders(home) == ["finished"] and len(score_entries(home)) == 1
    assert actions_in("a.txt") == ["left", "drop"] and "left" in Path("b.txt").read_text()


def test_a_killed_game_goes_on_and_can_be_taken_back(any_disk, home):
    Player().type("space left space right space").crash()
    player = Player("--resume").type("u left u right space")
    assert player.game.locked == 2 and "tetris:" not in player.quit()
    assert folders(home) == ["restarted", "unfinished"]


def test_the_game_in_play_is_listed_watched_and_left_where_it_is(any_disk, home):
    player = Player().type("space left space m").choose("Games")
    assert "Unfinished > classic marathon" in player.words and "2 pieces" in player.words
    assert "Pieces: 2/2" in player.do("enter").choose("Watch").do(10).text
    player.do("esc").choose("Continue").do("space")
    assert folders(home) == ["playing"] and actions_in(*kept_files(home)) == player.actions


def test_with_no_locks_a_second_window_costs_the_first_nothing(monkeypatch, home):
    disks.without_locks(monkeypatch)
    first = Player().type("space left")
    Player().quit()
    first.type("right space").quit()
    assert ["drop", "left", "right", "drop"] in map(actions_in, kept_files(home))


def test_with_no_locks_a_window_does_not_take_its_own_game_for_a_killed_one(monkeypatch, home):
    disks.without_locks(monkeypatch)
    Player().do("space").quit()
    player = Player("--resume")
    tetris.settle_games(tetris.Problems(), player.app.journal.games)
    assert folders(home) == ["playing"]


def test_a_game_whose_file_is_deleted_is_written_again(home):
    player = Player().type("space left")
    player.kept.release()  # Windows deletes no file that is open.
    kept_files(home)[0].unlink()
    player.do("right").quit()
    assert actions_in(*kept_files(home)) == ["drop", "left", "right"]


# ---- A full disk ---------------------------------------------------------------------------------


def test_the_screen_says_so_and_the_file_catches_up_even_with_no_key(home, full):
    player = Player().do("space")
    full.add(".txt")
    assert "not being kept" in player.do("left", "p").words
    assert actions_in(*kept_files(home)) == ["drop"]
    full.clear()
    assert player.app.wait() <= 2000 and "kept" not in player.do(2000).text
    assert actions_in(*kept_files(home)) == ["drop", "left"]


@pytest.mark.parametrize("before", [[], ["space"]], ids=["from the start", "part of the way"])
@pytest.mark.parametrize(
    "keys, folder",
    [("space " * 20, "finished"), ("space r", "restarted"), ("space m down enter", "unfinished")],
    ids=["ended", "restarted", "left"],
)
def test_a_game_is_whole_if_there_is_room_by_the_exit(home, full, before, keys, folder):
    player = Player().do(*before)
    game = player.game
    full.add(".txt")
    player.type(keys)
    assert folders(home) == ["playing"] * len(before)
    full.clear()
    assert "tetris:" not in player.quit() and folders(home) == [folder]
    kept = tetris.run_replay(kept_files(home)[0].read_bytes())
    assert tetris.summarize(kept) == tetris.summarize(game)
    assert len(score_entries(home)) == (folder == "finished")


@pytest.mark.parametrize("keys", [["space"], LOSE], ids=["left", "ended"])
def test_if_there_never_is_room_the_exit_says_so_and_no_empty_file_is_left(home, full, keys):
    full.add(".txt")
    said = Player("--record a.txt").do(*keys, "g").quit()
    assert os.strerror(errno.ENOSPC) in said and "--resume" not in said
    assert [path for path in home.parent.rglob("*") if path.is_file()] == []


def test_a_game_whose_last_moves_are_missing_ranks_but_is_not_filed_as_finished(home, full):
    player = Player().do("space")
    full.add(player.kept.name)
    assert "GAME OVER" in player.do(*LOSE).text and "not being kept" in player.words
    player.quit()
    assert len(score_entries(home)) == 1 and folders(home) == ["playing"]


def test_a_game_that_the_disk_lacks_a_part_of_is_continued_whole_but_not_offered(home, full):
    player = Player().do("space")
    full.add(player.kept.name)
    player.type("left space r m").choose("Games").do("enter").choose("Continue")
    assert player.game.locked == 2 and "--resume" not in player.quit()


def test_a_score_that_could_not_be_written_is_written_at_the_next_start(home, full):
    full.add("scores.txt")
    assert "cannot save the score" in Player().do(*LOSE).quit() and score_entries(home) == []
    full.clear()
    Player()
    assert len(score_entries(home)) == 1 and folders(home) == ["finished"]


def test_a_killed_game_that_cannot_be_filed_is_still_the_one_that_is_resumed(home, full):
    Player().do("space").quit()
    os.utime(*kept_files(home), (1e9, 1e9))
    Player().type("space left space").crash()
    full.add(".txt")
    assert Player("--resume").game.locked == 2


def test_an_undo_needs_no_room_on_the_disk(home, full):
    player = Player().type("space left space right space u")
    full.add(".txt")
    player.type("f u")
    assert actions_in(player.kept.path) == ["drop"]
    assert "not being kept" not in player.words


# ---- The true cause ------------------------------------------------------------------------------


@pytest.mark.parametrize("ending", [Player.quit, Player.crash])
def test_resume_on_a_read_only_disk_says_so(home, monkeypatch, capsys, ending):
    ending(Player().do("space"))
    disks.read_only(monkeypatch)
    assert tetris.main(["--resume"]) == 2
    said = capsys.readouterr().err
    assert os.strerror(errno.EROFS) in said and "no saved game" not in said


def test_resume_names_a_folder_that_cannot_be_listed(monkeypatch, capsys):
    def refuse(folder):
        raise disks.refusal(errno.EACCES)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        assert tetris.main(["--resume"]) == 2
    assert os.strerror(errno.EACCES) in capsys.readouterr().err


@pytest.mark.parametrize(
    "meanwhile, cause",
    [
        (lambda home: Player("--resume"), "open in another window"),
        (lambda home: Player("--resume").do("p", *LOSE), "finished in another window"),
        (lambda home: kept_files(home)[0].unlink(), "has been deleted"),
        (lambda home: Player("--resume").type("p space").quit(), "PAUSED"),
    ],
    ids=["taken", "finished", "deleted", "given back"],
)
def test_continue_tells_what_another_window_has_done_with_the_game(home, meanwhile, cause):
    Player().do("space").quit()
    player = Player().do("m")
    other = meanwhile(home)  # noqa: F841 - A window holds its game only while it exists.
    assert cause in player.do("enter").words


def test_a_game_that_is_lost_to_a_race_is_not_moved_and_no_older_one_is_taken(home, monkeypatch):
    for _ in range(2):
        Player().do("space").quit()
    monkeypatch.setattr(tetris, "reserve", lambda file, wait: False)
    with pytest.raises(tetris.BadInput, match="open in another window"):
        Player("--resume")
    assert folders(home) == ["unfinished"] * 2


def test_a_printed_path_is_where_the_file_really_is(home, monkeypatch, capsys):
    """The Microsoft Store's Python keeps what it writes under APPDATA in a folder of its own."""
    monkeypatch.setenv("TETRIS_HOME", str(home / "Roaming" / "onefile-tetris"))
    player = Player().type("space m").choose("Games")
    monkeypatch.setattr(os.path, "realpath", lambda path: path.replace("Roaming", "Packages"))
    assert "Packages" in player.do("enter").choose("Its file").quit()
    Path(tetris.stored_path("settings.txt")).write_text("nonsense")
    assert tetris.main([]) == 2 and "Packages" in capsys.readouterr().err


# ---- What is remembered --------------------------------------------------------------------------


@pytest.mark.skipif(sys.platform == "win32", reason="there a link needs a privilege")
@pytest.mark.parametrize("old", ["tetris-settings 1\ndas 99\n", None], ids=["whole", "dangling"])
def test_a_link_stays_a_link_and_its_file_keeps_its_permissions(home, old):
    home.mkdir()
    (home / "remembered.txt").symlink_to(real := Path("dotfile.txt").resolve())
    if old:
        real.write_text(old)
        real.chmod(0o600)
    Player().do("g")
    assert (home / "remembered.txt").is_symlink() and "ghost classic=yes" in real.read_text()
    assert not old or (real.read_text().startswith(old) and real.stat().st_mode & 0o777 == 0o600)


@pytest.mark.skipif(sys.platform == "win32", reason="there a link needs a privilege")
def test_a_link_to_a_folder_of_games_that_is_not_yet_made_is_followed(home):
    home.mkdir()
    (home / "games").symlink_to(Path("synced", "games").resolve())
    Player().do("space").quit()
    assert folders(Path("synced")) == ["unfinished"]


def test_what_a_later_version_remembered_is_not_overwritten(home):
    home.mkdir()
    (home / "remembered.txt").write_text(text := "tetris-settings 2\nnews yes\n")
    assert "not version '2'" in Player().do("g").quit()
    assert (home / "remembered.txt").read_text() == text


# ---- Large files ---------------------------------------------------------------------------------


def test_files_are_read_after_the_first_frame_and_new_scores_are_found(home, monkeypatch):
    (home / "games" / "playing").mkdir(parents=True)
    (home / "games" / "playing" / "killed.txt").write_bytes(replay("0 drop"))
    entries = (f"tetris-score 1 classic marathon {n} 0 9000 12 2026-01-01\n" for n in range(3000))
    (home / "scores.txt").write_text("".join(entries))
    player = Player().do("left")
    assert "BEST" not in player.written[0]
    assert "2,999" in player.text
    assert folders(home) == ["unfinished"]
    player.do(*LOSE, "r")
    assert "2,999" in player.text
    with open(home / "scores.txt", "a") as scores:  # As another window would.
        scores.write("tetris-score 1 classic marathon 5000 0 9000 12 2026-01-01\n")
    assert "5,000" in player.do("r").text
    assert player.do("m").choose("Games").words.count("2,999 points") == 1
