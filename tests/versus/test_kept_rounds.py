"""Rounds on the disk, and watching them."""

import errno
import json
import os
from pathlib import Path

import pytest

import disks
import tetris
from matches import DUO, Versus, headless, playing, replayed
from tetris_versus.match import kept_rounds
from tetris_versus.match.past_rounds import list_rounds, read_round
from tetris_versus.match.rules import LEFT, RIGHT


def kept_files(home):
    """Give the files of the only round: its left side, any outcome, and its right side."""
    return sorted((home / "versus").iterdir())


def assert_is_kept_whole(home, round):
    left, outcome, right = kept_files(home)
    assert [left.read_bytes(), right.read_bytes()] == [side.replay for side in round.sides]
    assert json.loads(outcome.read_text())["time_ms"] == round.verdict.time


def test_a_round_is_kept_apart_from_solo_games_and_recorded(home):
    versus = Versus("--right bot3 --record out").lose()
    left, outcome, right = kept_files(home)
    assert sorted(os.listdir(home)) == ["played.txt", "versus"]
    for path, side in zip([left, right], versus.round.sides):
        assert replayed(path) == tetris.summarize(side.game)
    assert json.loads(outcome.read_text())["winner"] == "right"
    assert json.loads(outcome.read_text())["seats"] == ["human", "computer"]
    assert Path("out/1-left.txt").read_bytes() == left.read_bytes()
    assert Path("out/1-outcome.json").read_bytes() == outcome.read_bytes()


def test_a_round_is_on_the_disk_while_it_is_played(home):
    versus = playing().do("space", 500, "enter", 1, 1)
    assert [replayed(path)["locked"] for path in kept_files(home)] == [1, 1]
    assert "Left v Right" in Versus().choose("Watch a round").text
    versus.quit()


def test_with_nowhere_to_keep_it_a_round_goes_on_and_says_so(home):
    home.write_text("a file")
    versus = playing().do("space", 1, 1)
    assert "A file of this round cannot be written" in versus.text
    assert "cannot be written" in versus.lose().words
    assert "WINNER" in versus.choose("Watch it").do(10_000).text
    assert "cannot make it" in versus.quit()


@pytest.mark.parametrize("room_comes", ["in the round", "on the results", "at the very end"])
def test_a_round_outlasts_a_full_disk_if_room_comes_back(home, monkeypatch, room_comes):
    full = disks.that_fills(monkeypatch)
    versus = playing().do("space", 500)
    full.add("versus")
    versus.do("enter", 500)
    if room_comes == "in the round":
        full.clear()
    versus.lose()
    round = versus.round
    if room_comes == "at the very end":
        versus.do("enter", 500)
    full.clear()
    if room_comes == "at the very end":
        assert "cannot" not in versus.quit()
    else:
        assert "cannot" not in versus.do(2100).words
    assert_is_kept_whole(home, round)


def test_a_full_disk_leaves_nothing_that_passes_for_a_round(home, monkeypatch):
    disks.that_fills(monkeypatch).add(".txt")
    versus = Versus(f"{DUO} --record out").lose()
    assert "No space left" in versus.quit()
    assert os.listdir("out") == os.listdir(home / "versus") == []


@pytest.mark.skipif(os.name == "nt", reason="Windows deletes no file that is open")
def test_a_deleted_file_comes_back_whole(home):
    versus = playing().do("space", 500)
    for path in kept_files(home):
        path.unlink()
    assert_is_kept_whole(home, versus.lose().round)


def test_whenever_a_kill_comes_every_listed_round_opens(monkeypatch):
    opened = []

    def look_before(function):
        def looking(*arguments):
            opened.append([read_round(left.path, tetris.Problems()) for left in list_rounds()])
            return function(*arguments)

        return looking

    monkeypatch.setattr(os, "replace", look_before(os.replace))
    monkeypatch.setattr(tetris, "write_whole", look_before(tetris.write_whole))
    playing().do("space", 500, "enter", 500).lose()
    assert opened[0] == []
    assert len(opened[-1]) == 1


def test_half_a_last_line_is_passed_over(home):
    Versus(DUO).lose()
    left, _, right = kept_files(home)
    for path in left, right:
        path.write_bytes(path.read_bytes() + b"9999 rot")
    assert "WINNER" in Versus().choose("Watch a round").do("enter", 10_000).text


def test_a_side_whose_other_side_is_gone_is_not_listed(home):
    Versus(DUO).lose()
    kept_files(home)[-1].unlink()
    assert "No rounds yet" in Versus().choose("Watch a round").text


def test_kept_rounds_are_listed_in_order_of_play_whatever_the_zone_and_the_files_times(
    home, monkeypatch
):
    for name, moment in ("Old", "2027-03-01-200000"), ("New", "2027-03-01-110000"):
        monkeypatch.setattr(kept_rounds, "new_name", lambda moment=moment: f"{moment}-abcdef.txt")
        Versus(f"--right bot1 --name {name}").lose()
    for path in home.glob("versus/*-110000-*"):
        os.utime(path, (0, 10**8))
    words = Versus().choose("Watch a round").words
    assert "2027-03-01 11:00 New lost to bot1 2027-03-01 20:00 Old lost to bot1" in words


def with_field(name, text):
    def spoil(path):
        path.write_text(json.dumps(json.loads(path.read_text()) | {name: "?"}).replace('"?"', text))

    return spoil


def make_pipe(path):
    if not hasattr(os, "mkfifo"):
        pytest.skip("Windows has no pipe among its files")
    path.unlink()
    os.mkfifo(path)


def make_folder(path):
    path.unlink()
    path.mkdir()


SPOILERS = {
    "deep": lambda path: path.write_text("[" * 2000),
    "no text": lambda path: path.write_bytes(b"\xff\xfe\xfd"),
    "a list": lambda path: path.write_text("[1]"),
    "huge": with_field("time_ms", "9" * 400),
    "endless": with_field("time_ms", "Infinity"),
    "later": with_field("format", "2"),
    "odd names": with_field("players", "[[], {}]"),
    "odd seats": with_field("seats", "5"),
    "odd winner": with_field("winner", "[]"),
    "pipe": make_pipe,
    "folder": make_folder,
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_an_odd_outcome_is_named_and_spoils_no_page(home, spoil):
    Versus("--right bot1").lose()
    left, outcome, _ = kept_files(home)
    spoil(outcome)
    Versus("--right bot2").lose()
    versus = Versus().do(1, 1)
    assert outcome.name in versus.words
    assert "lost - 1 -" in versus.words
    assert outcome.name in versus.choose("Watch a round").do("down").words
    assert "GAME OVER" in versus.do("enter", 10_000).text
    assert str(outcome) in versus.quit()
    assert str(outcome) in Versus(f"watch {left}").quit()


@pytest.mark.parametrize("spoil", [make_pipe, make_folder, SPOILERS["deep"]], ids=range(3))
def test_an_odd_side_is_named_and_spoils_no_page(home, spoil):
    Versus(DUO).lose()
    *_, right = kept_files(home)
    spoil(right)
    assert right.name in Versus().choose("Watch a round").do("enter").words


def test_several_odd_outcomes_are_counted_on_the_menu_and_all_named_at_the_end(home):
    (home / "versus").mkdir(parents=True)
    for name in "abc":
        (home / "versus" / f"{name}-outcome.json").write_text("[")
    versus = Versus().do(1, 1)
    assert "(and 2 more)" in versus.words
    assert versus.quit().count("-outcome.json: this is not") == 3


def test_an_outcome_that_an_editor_has_laid_out_is_read(home):
    Versus("--right bot1").lose()
    _, outcome, _ = kept_files(home)
    outcome.write_text(json.dumps(json.loads(outcome.read_text()), indent=2), encoding="utf-8-sig")
    assert "You lost to bot1" in Versus().choose("Watch a round").text


def test_a_folder_that_takes_no_files_is_refused_before_play(monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.EROFS, "Read-only file system")

    with monkeypatch.context() as patch, pytest.raises(tetris.BadInput, match="record.*Read-only"):
        patch.setattr(Path, "touch", refuse)
        Versus(f"{DUO} --record out")


# ---- The viewer ----------------------------------------------------------------------------------


def wells(versus):
    """Give what both sides show, with their bars and their queues."""
    return [(line[:33], line[47:]) for line in versus.text.split("\n")[1:22]]


def test_a_kept_round_is_watched_side_by_side_as_it_was_played():
    live = playing("--right bot5 --seed 3", palette=0)
    while not live.round.sides[LEFT].waiting:
        live.do(200)
    moment = live.round.time
    travelling, ready = wells(live), wells(live.do(600))
    assert "|!!" in live.text
    live.lose()
    viewer = Versus(palette=0).choose("Watch a round")
    assert "You lost to bot5" in viewer.text
    assert wells(viewer.do("enter", moment)) == travelling
    assert "|::" in viewer.text
    assert wells(viewer.do(600)) == ready
    assert "WINNER" in viewer.do("l", "l").text
    assert "GAME OVER" in viewer.text
    assert wells(viewer.do("r", moment)) == travelling
    assert "KEPT ROUNDS" in viewer.do("esc").text


@pytest.mark.parametrize("keys, side", [([], RIGHT), (["tab"], LEFT)])
def test_enter_in_the_viewer_plays_on_alone_as_practice(home, keys, side):
    versus = playing("--left bot4 --right human --seed 3 --handicap left=2,right=3")
    versus.do("space", 2000, "space", 2000).lose().choose("Watch it").do(3000, "p", *keys)
    assert f"play on as {['bot4', 'You'][side]}" in versus.text
    shown = tetris.summarize(versus.page.tracks[side].playback.game)
    versus.do("enter")
    assert "PRACTICE" in versus.text
    assert tetris.summarize(versus.page.game) == shown
    versus.do("space", 1).quit()
    (practice,) = home.glob("games/*/*-copy.txt")
    assert replayed(practice)["locked"] == shown["locked"] + 1


def test_playing_on_after_a_top_out_takes_the_last_piece_back():
    versus = Versus("--right bot1").lose()
    locked = versus.round.sides[LEFT].game.locked
    versus.choose("Watch it").do(5000, "enter")
    assert "READY" in versus.text
    assert versus.page.game.locked == locked - 1


def test_the_viewer_waits_while_its_window_is_too_small():
    headless("--left bot1 --handicap left=15 --record out")
    viewer = Versus("watch out/1-left.txt", window=(60, 24)).do(5000)
    assert "74x23" in viewer.text
    viewer.window = 80, 24
    assert "0:00" in viewer.do(1, 1).text
    assert "PAUSED" in viewer.text


def test_a_record_is_watched_from_either_file_and_a_wrong_one_is_refused():
    headless("--left bot1 --handicap left=15 --rounds 2 --record out")
    text = Versus("watch out/1-right.txt").do(*"llllllllll").text
    assert "WINNER" in text
    assert "play on as bot2" in text
    assert "play on as bot2" in Versus("watch o*/2-r*.txt").text
    assert "play on as bot1" in Versus("watch out/2-*").text
    os.replace("out/2-right.txt", "out/1-right.txt")
    Path("out/copy.txt").write_bytes(Path("out/1-left.txt").read_bytes())
    causes = {
        "1-left.txt": "same round",
        "2-left.txt": "2-right.txt is missing.*--replay",
        "*-left.txt": "several rounds",
        "a.txt": "a.txt: cannot read",
        "copy.txt": "must end in -left.txt",
    }
    for name, cause in causes.items():
        with pytest.raises(tetris.BadInput, match=cause):
            Versus(f"watch out/{name}")


@pytest.mark.parametrize("taken", ["1-left.txt", "1-right.txt", "1-outcome.json"])
def test_a_record_whose_name_another_run_has_taken_is_whole_and_can_be_watched(taken):
    versus = Versus(f"{DUO} --record out")
    Path("out", taken).write_text("another run's")
    versus.lose()
    assert Path("out", taken).read_text() == "another run's"
    for name in "1-left-2.txt", "1-right-2.txt", "1-outcome-2.json":
        assert "WINNER" in Versus(f"watch out/{name}").do(10_000).text
