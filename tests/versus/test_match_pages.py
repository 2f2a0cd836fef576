"""What the pages of a match show, and what its keys do."""

import errno
import json
import os
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import tetris
from helpers import ROOT
from matches import FOUR_READY, Versus, headless, replayed
from tetris_versus.match import kept_rounds
from tetris_versus.match.rules import LEFT, RIGHT
from tetris_versus.pages import drawing

DUO, COUNTDOWN = "--right human --seed 1", 3001


def playing(flags=DUO, **options):
    return Versus(flags, **options).do(COUNTDOWN)


def write_keys(home, text):
    home.mkdir(exist_ok=True)
    (home / "versus.txt").write_bytes(text.encode())


# ---- The screen ----------------------------------------------------------------------------------


@pytest.mark.parametrize("rules", tetris.RULES)
@pytest.mark.parametrize("window", [(80, 23), (80, 24), (160, 48), (78, 23), (40, 10)])
def test_every_page_fits_the_window(rules, window):
    versus = Versus(f"{DUO} --rules {rules} --handicap left=9", window=window)
    for script in [], [COUNTDOWN], ["q"], ["n", ["space"] * 30, 1]:
        rows = [len(sum(row, ())) for row in versus.do(*script).page.draw()]
        assert len(rows) <= window[1] and max(rows) <= window[0]
        lines = versus.text.split("\n")  # An old console scrolls if its very last spot is written.
        assert len(lines) < window[1] or len(lines[-1]) < window[0]
    assert ("Rematch" if window[0] > 40 else "Window too small") in versus.text


@pytest.mark.parametrize("window, scale", [((80, 23), 1), ((160, 48), 2), ((240, 70), 3)])
def test_both_wells_grow_with_the_window(window, scale):
    text = playing(window=window, palette=0).text
    assert text.count("+" + "-" * 20 * scale + "+") == 2
    assert text.count("NEXT") == text.count("HOLD") == 2 and "Q quit" in text


def test_a_window_that_is_too_small_pauses_both_wells():
    versus = playing()
    versus.window = 60, 20
    assert "Need 74x23" in versus.do(1, 5000).text and versus.round.time < 1000
    versus.window = 80, 24
    assert versus.do(1, 1).text.count("PAUSED") == 2


def test_even_a_window_of_one_spot_loses_no_match():
    versus = playing().do("q")
    versus.window = 1, 1
    versus.do(1, 1).window = 80, 24
    assert "Leave this round?" in versus.do(1, 1).text


def test_the_countdown_shows_each_players_keys_and_takes_no_move():
    versus = Versus(DUO, palette=0)
    assert re.search(r"Move left +A .*Move left +Left", versus.text)
    assert re.search(r"Hard drop +Space .*Hard drop +Enter", versus.text)
    assert versus.text.count("READY") == 2
    assert len({versus.do(step, "space").text for step in (0, 1000, 1000)}) == 3
    assert "Hard drop" not in versus.do(1001).text and versus.actions_of(LEFT) == []
    assert "Hard drop" in versus.do("?").text and "PAUSED" in versus.text


@pytest.mark.parametrize("flags, keys, told", [
    (DUO, [], True), (DUO, [tetris.KEYS_LOST], False), (DUO, ["a press"], False),
    ("--right bot1", [], False),
])  # fmt: skip
def test_two_humans_are_told_when_no_releases_are_reported(flags, keys, told):
    assert ("one player's key ends the other's repeat" in Versus(flags).do(keys, 1).text) == told


def test_a_clear_shows_what_it_sent_and_the_rows_wait_as_a_bar():
    versus = playing(palette=0)
    game = versus.round.sides[LEFT].game
    tetris.set_board(game, ["X.........", *FOUR_READY])
    tetris.spawn_block(game, "I")
    text = versus.do("w", "space").text
    assert ">> 4 >>" in text and "TETRIS" in text and "4 - 0" in text
    assert len(re.findall(r"(?m)\|!$", text)) == 4
    assert ">> 4" not in versus.do(drawing.NEWS_TIME + 1).text
    assert "!" not in versus.do("enter").text and versus.text.count("%%") >= 4 * 9


def test_an_idle_match_wakes_only_when_something_changes():
    versus = playing()
    before = versus.wakes
    assert versus.do(10_000).wakes - before <= 12


def test_a_players_name_stays_text():
    Path("a\x1b[2Jb.py" if os.name != "nt" else "a\u202eb.py").write_text("")
    versus = Versus(f"--right {os.listdir()[0]}")
    versus.current.close()
    assert "a?" in versus.text and versus.quit().strip().isprintable()


# ---- Keys ----------------------------------------------------------------------------------------


def test_each_players_keys_play_in_their_own_well():
    versus = playing().type("a left d right s down w up e . c , space enter")
    moves = ["left", "right", "down", "rotate", "rotate-back", "hold", "drop"]
    assert versus.actions_of(LEFT) == versus.actions_of(RIGHT) == moves


def test_both_can_hold_a_key_at_once():
    versus = playing().do("a press", 50, "right press", 100, "up press", "up release", 600)
    left, right = (tetris.block_cells(side.game) for side in versus.round.sides)
    assert min(it for _, it in left) == 0 and max(it for _, it in right) == 9


def test_a_held_key_with_no_delay_ends_with_the_round():
    versus = playing(f"{DUO} --das 0 --arr 0").do([*["enter"] * 30, "a press"], 1)
    assert "Left wins the match" in versus.text


def test_a_lone_human_has_the_keys_of_the_solo_game_but_no_restart_or_undo():
    versus = playing("--left bot1 --right human --bind h=left").type("h x z a c space r u tab")
    moves = ["left", "rotate", "rotate-back", "rotate", "rotate", "hold", "drop"]
    assert versus.actions_of(RIGHT) == moves and versus.actions_of(LEFT) == []
    assert "bot1" in versus.text and "You" in versus.text
    assert "[]" in versus.text and "[]" not in versus.do("g").text


def test_versus_txt_rebinds_and_a_key_has_one_owner(home):
    write_keys(home, "\ufefftetris-versus 1\r\nLEFT Q = left # AZERTY\r\nright bind space=hold\r\n")
    versus = Versus(DUO)
    assert re.search(r"Move left +Q ", versus.text)
    versus.do(COUNTDOWN, "q", "space")
    assert (versus.actions_of(LEFT), versus.actions_of(RIGHT)) == (["left"], ["hold"])
    assert "Esc quit" in versus.text


def test_the_manuals_example_of_versus_txt_is_read(home):
    manual = (ROOT / "docs" / "versus.md").read_text()
    write_keys(home, re.search(r"```text\n(tetris-versus 1.*?)```", manual, re.DOTALL)[1])
    assert playing().type("f").actions_of(LEFT) == ["drop"]


@pytest.mark.parametrize("text, cause", [
    ("tetris-versus 2", "line 1: .*version '2'"), ("\nmiddle a=left", "line 2: unknown side"),
    ("left a", "KEY=ACTION"), ("left a=restart", "unknown action"), ("left esc=drop", "Esc"),
    ("left f=hard-drop", "hold, pause, none$"), ("left shift=hold", "letter, digit"),
    ("right #=drop", "write hash"), ("right bind # = drop", "write hash"),
])  # fmt: skip
def test_a_bad_line_in_versus_txt_is_named(home, text, cause):
    write_keys(home, text)
    with pytest.raises(tetris.BadInput, match=f"versus.txt: .*{cause}"):
        Versus(DUO)


@pytest.mark.parametrize("key", ["p", tetris.FOCUS_LOST, tetris.CONTINUED])
def test_a_pause_stops_both_wells_and_the_bot(key):
    versus = playing("--right bot5").do(1000, key)
    before = versus.text
    assert before.count("PAUSED") == 2 and versus.do(5000, "space").text == before
    assert versus.do("p", 1000).round.time in range(1990, 2010)


def test_q_asks_first_and_the_round_stands_still():
    versus = playing().do("q", 5000, "a", "enter")
    assert "Leave this round?" in versus.text and not versus.app.done
    assert versus.round.time < 10 and versus.actions_of(LEFT) == []
    assert "Leave" not in versus.do("n").text
    assert versus.do("esc", "y").app.done
    assert playing().do("ctrl-c").app.done
    assert "VERSUS" in playing().do("q", "m").text


def test_q_again_quits_only_for_a_lone_human_who_means_it():
    assert playing("--right bot1").do("q", 900, "q").app.done
    assert not playing("--right bot1").do("q", 150, "q", 300, "q", 300, "q", 300).app.done
    assert not playing().do("q", 900, "q", 900).app.done


def test_esc_closes_the_list_of_keys():
    text = playing().do("?", "esc").text
    assert "Hard drop" not in text and "Leave" not in text


# ---- From round to round -------------------------------------------------------------------------


def test_a_match_keeps_its_tally_and_enter_is_a_rematch():
    versus = Versus(f"{DUO} --rounds 2").lose("enter")
    assert "Left wins round 1" in versus.text and "WINNER" in versus.text
    assert "1 - 0" in versus.do("enter").text and "2 to win" in versus.text
    assert "Right wins round 2" in versus.lose("space").text
    assert "Left wins the match" in versus.do("enter").lose("enter").text
    assert "Wins 2 1" in versus.words and versus.quit() == "Left 2 - 1 Right: right topped out.\n"
    assert "0 - 0" in versus.do("enter").text
    assert versus.round.sides[LEFT].game.setup.seed == 4


def test_a_drop_that_is_still_being_hammered_begins_no_rematch():
    versus = playing().do(["enter"] * 30, 1, "enter", 900, "down", "enter", 50)
    assert "> Rematch" in versus.text
    assert "> Rematch" in versus.do(*["enter", 350] * 5).text
    assert "READY" in versus.do(900, "enter", 100).text


def test_enter_that_is_pressed_on_and_on_begins_a_rematch_at_last():
    versus = playing().do(["enter"] * 30, 1, *["enter", 350] * 11)
    assert "READY" in versus.text


def test_the_screen_plays_the_match_that_headless_does_and_gives_its_rates():
    flags = "--left bot1 --right bot3 --seed 2 --handicap left=14"
    (outcome,), versus = headless(flags), Versus(flags).do(60_000)
    assert versus.current.referee.outcome() == outcome
    minutes, left, right = outcome["time_ms"] / 60_000, outcome["left"], outcome["right"]
    paces = (f"{side['pieces'] / minutes / 60:.2f}" for side in (left, right))
    assert "Pieces/s {} {}".format(*paces) in versus.words
    assert f"Sent/min 0.0 {right['sent'] / minutes:.1f}" in versus.words


def test_the_menu_sets_a_match_up():
    versus = Versus()
    versus.choose("Right", "right").choose("Rules", "right").choose("Rounds", "right")
    assert "left 15" in versus.choose("Handicap", "left").do(*["left"] * 14).text
    assert "left 10" in versus.choose("Rules", "right").text  # The well of `ascii` is lower.
    assert "bot3" in versus.do("enter").text and "2 to win" in versus.text
    left = versus.round.sides[LEFT].game
    assert (left.rules.name, left.garbage) == ("ascii", 10)
    assert "VERSUS" in versus.lose().choose("Menu").text
    assert "DAS" in versus.choose("Settings").text


@pytest.mark.system
def test_the_menu_hosts_and_stops():
    versus = Versus("--port 0").choose("Host")
    door = versus.current.door
    assert f"tetris-versus join 127.0.0.1:{door.port} {door.code}" in versus.text
    assert "VERSUS" in versus.do("esc").text and door.server.fileno() == -1


@pytest.mark.system
def test_a_host_waits_on_after_a_guest_who_gave_the_code_and_then_nonsense():
    versus = Versus("host --port 0")
    door, deadline = versus.current.door, time.monotonic() + 30
    for line, shown in ("\x1b[2J", "A caller was refused: '\\x1b[2J' is"), ("ready", "Guest"):
        with socket.create_connection(("127.0.0.1", door.port)) as guest:
            guest.sendall(f"tetris-versus 1 {door.code}\n".encode())
            while not door.has_guest:
                versus.do(1)
                assert time.monotonic() < deadline
            guest.sendall(f"{line}\n".encode())
            while shown not in versus.do(1).words:
                assert time.monotonic() < deadline, versus.text
    versus.current.close()


def run_until(wanted, *machines):
    deadline = time.monotonic() + 30
    while not all(wanted in versus.words for versus in machines):
        assert time.monotonic() < deadline, [versus.text for versus in machines]
        for versus in machines:
            versus.do(1)


@pytest.mark.system
@pytest.mark.parametrize("small", [LEFT, RIGHT])
def test_a_round_that_nobody_can_pause_waits_for_both_windows(small):
    windows = [(60, 20) if side == small else (80, 24) for side in (LEFT, RIGHT)]
    host = Versus("host --port 0", window=windows[LEFT])
    door, deadline = host.current.door, time.monotonic() + 30
    with ThreadPoolExecutor() as pool:
        joining = pool.submit(Versus, f"join {door.address} {door.code}", window=windows[RIGHT])
        while not joining.done():
            assert time.monotonic() < deadline
            host.current.attend(host.app.now)
    machines = host, joining.result()
    run_until("Enlarge the window to 74x23", machines[small])
    for _ in range(50):
        assert not any(versus.do(10).current.referee.is_open for versus in machines)
    assert "both windows" in machines[1 - small].words
    machines[small].window = 80, 24
    run_until("READY", *machines)
    for versus in machines:
        versus.current.close()


# ---- Kept rounds ---------------------------------------------------------------------------------


def test_a_round_is_kept_apart_from_solo_games_and_recorded(home):
    versus = Versus("--right bot3 --record out").lose()
    left, outcome, right = sorted((home / "versus").iterdir())
    assert os.listdir(home) == ["versus"]
    for path, side in zip([left, right], versus.round.sides):
        assert replayed(path) == tetris.summarize(side.game)
    assert json.loads(outcome.read_text())["winner"] == "right"
    assert Path("out/1-left.txt").read_bytes() == left.read_bytes()


def test_a_round_is_on_the_disk_while_it_is_played(home):
    playing().do("space", 500, "enter", 1, 1)
    assert [replayed(path)["locked"] for path in (home / "versus").iterdir()] == [1, 1]
    assert "Left v Right" in Versus().choose("Watch a round").text


def test_with_nowhere_to_keep_it_a_round_goes_on_and_says_so(home):
    home.write_text("a file")
    versus = playing().do("space", 1, 1)
    assert "A file of this round cannot be written" in versus.text
    assert "could not be written" in versus.lose().words and versus.current.keeper.problems


def test_a_full_disk_leaves_no_empty_file_and_nothing_to_watch(home, monkeypatch):
    def fail(file, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(kept_rounds, "write_whole", fail)
    versus = Versus(f"{DUO} --record out").lose()
    assert os.listdir("out") == os.listdir(home / "versus") == []
    assert "Rematch" in versus.text and "Watch it" not in versus.text


def test_a_folder_that_takes_no_files_is_refused_before_play(monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.EROFS, "Read-only file system")

    with monkeypatch.context() as patch, pytest.raises(tetris.BadInput, match="record.*Read-only"):
        patch.setattr(Path, "touch", refuse)
        Versus(f"{DUO} --record out")


def test_a_kept_round_is_watched_side_by_side_as_it_was_played():
    def wells(versus):
        return [(line[:24], line[56:]) for line in versus.text.split("\n")[1:22]]

    live = playing("--right bot5 --seed 3", palette=0)
    live.do(11_500 - live.round.time)
    seen = wells(live)
    assert "!|" in live.text
    live.lose()
    viewer = Versus(palette=0).choose("Watch a round")
    assert "You lost to bot5" in viewer.text
    assert wells(viewer.do("enter", 11_500)) == seen
    assert "WINNER" in viewer.do("l", "l", "enter").text and "GAME OVER" in viewer.text
    assert wells(viewer.do("r", "l", 1500)) == seen
    assert "KEPT ROUNDS" in viewer.do("esc").text


def test_a_record_is_watched_from_either_file_and_a_wrong_one_is_refused():
    headless("--left bot1 --level 20 --rounds 2 --record out")
    assert "THE END" in Versus("watch out/1-right.txt").do(*"llllllllll").text
    os.replace("out/2-right.txt", "out/1-right.txt")
    Path("out/copy.txt").write_bytes(Path("out/1-left.txt").read_bytes())
    causes = {
        "1-left.txt": "same round",
        "2-left.txt": "2-right.txt is missing.*--replay",
        "a.txt": "a.txt: cannot read",
        "copy.txt": "must end in -left.txt",
    }
    for name, cause in causes.items():
        with pytest.raises(tetris.BadInput, match=cause):
            Versus(f"watch out/{name}")
