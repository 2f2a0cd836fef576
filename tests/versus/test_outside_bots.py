"""Bots that speak the Tetris Bot Protocol, as players."""

import json
import os
import re
import shlex
import socket
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from time import perf_counter

import pytest

import quirky_bot
import tetris
from helpers import ROOT
from matches import new_round
from seats import think_until
from tetris_bots.protocol.outside_bot import launch_command
from tetris_versus.command import main
from tetris_versus.computer import players
from tetris_versus.computer.players import HEADLESS_SECONDS, play_until, seat_bot
from tetris_versus.match.rules import LEFT, RIGHT

pytestmark = pytest.mark.slow

GREETING = """import json, sys, time
def say(**message): print(json.dumps(message), flush=True)
say(type="info", name="Mine")
input()
say(type="ready")
"""
MATCH = """import sys
sys.path.insert(0, {root!r})
from tetris_versus.command import main
main(sys.argv[1:])
"""


@pytest.fixture(autouse=True)
def no_time_to_think_and_plenty_to_answer(monkeypatch):
    monkeypatch.setattr(players, "HEADLESS_SECONDS", 0)
    monkeypatch.setattr(
        players, "launch_command", lambda text: launch_command(text)._replace(patience=120)
    )


def tbp(*arguments):
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return "tbp:" + join([sys.executable, *map(str, arguments)])


def tbp_script(text):
    Path("my bot.py").write_text(text, encoding="utf-8")
    return tbp("my bot.py")


def always(moves):
    """Write a bot that gives the same answer to every `suggest`."""
    answer = f"if 'suggest' in line: say(type='suggestion', moves={moves!r})"
    return f"{GREETING}for line in sys.stdin:\n    {answer}"


def move(piece="T", **changes):
    return {"location": {"type": piece, "orientation": "north", "x": 4, "y": 0, **changes}}


def heard():
    """Give the messages that the quirky bot has logged."""
    log = Path("heard.jsonl")
    lines = log.read_text().split("\n")[:-1] if log.exists() else []
    return [json.loads(line) for line in lines]


def kinds_heard():
    return [message["type"] for message in heard()]


def play(player, round, time):
    """Let a bot play on the left, with no screen, and give it back closed."""
    with closing(seat_bot(player, round, LEFT, wait=True)) as bot:
        play_until(round, [bot], time)
    return bot


def cause_of_forfeit(player):
    round = new_round(pieces="T")
    play(player, round, 5000)
    assert round.verdict.winner == RIGHT
    return round.verdict.cause.removeprefix("left forfeits: ")


@pytest.mark.system
def test_it_follows_the_game_from_the_moves_alone():
    round = new_round(seed=1)
    bot = play(tbp(quirky_bot.__file__), round, 7000)
    game, kinds = round.sides[LEFT].game, kinds_heard()
    assert bot.name == "Quirky"
    assert not round.verdict
    assert game.lines >= 3
    assert kinds[:4] == ["rules", "start", "suggest", "suggest"]  # Its first answer is empty.
    assert kinds[4:8] == ["play", "new_piece", "new_piece", "suggest"]  # That was its first hold.
    assert kinds[8:11] == ["play", "new_piece", "suggest"]
    assert kinds.count("start") == 1
    assert kinds.count("play") == game.locked


def test_it_is_told_the_pieces_and_the_bag_and_no_spin_that_did_not_happen():
    round = new_round(seed=1)
    play(tbp(quirky_bot.__file__), round, 5000)
    start = heard()[1]
    later = [message["piece"] for message in heard() if message["type"] == "new_piece"]
    game = tetris.init_game(round.sides[LEFT].game.setup)
    assert start["queue"] == [game.piece, *game.queue]
    assert later == [tetris.deal_piece(game) for _ in later]
    assert start["randomizer"] == {"type": "seven_bag", "bag_state": later[:1]}
    assert round.sides[LEFT].game.lines > 0
    assert {line["move"]["spin"] for line in heard() if line["type"] == "play"} == {"none"}


def test_when_rows_rise_it_is_stopped_and_shown_the_well():
    round = new_round(seed=1)
    round.sides[LEFT].receive(0, 2)
    play(tbp(quirky_bot.__file__), round, 2000)
    kinds = kinds_heard()
    assert kinds[kinds.index("stop") + 1] == "start"
    restart = heard()[kinds.index("stop") + 1]
    assert [row.count("G") for row in restart["board"][:3]] == [9, 9, 0]
    assert restart["hold"] in heard()[1]["queue"]
    assert not round.verdict


def test_one_that_loses_track_at_its_first_hold_is_shown_the_game_again():
    round = new_round(pieces="TIOLJSZ")
    play(tbp(quirky_bot.__file__, "forgetful"), round, 2000)
    assert kinds_heard().count("start") == 2
    assert not round.verdict


@pytest.mark.parametrize("spin", ["full", "mini", "nonsense"])
def test_keys_are_found_for_a_t_spin_whatever_it_is_called(spin):
    slot = "XXXX......", "XXX...XXXX", "XXXX.XXXXX"
    round = new_round(pieces="T", rows=slot)
    wish = {**move(orientation="south", y=1), "spin": spin}
    play(tbp_script(always([wish])), round, 1000)
    assert round.sides[LEFT].sent == 4


def test_one_that_garbage_has_buried_tops_out_and_does_not_forfeit():
    round = new_round(pieces="T", rows=("XXXXXXXXX.",) * 20)
    for _ in range(3):
        round.sides[LEFT].play(0, "garbage 0")
    assert round.sides[LEFT].is_running()
    play(tbp_script(always([])), round, 1000)
    assert round.verdict.cause == "left topped out"


def test_a_block_that_falls_while_it_thinks_still_gets_to_its_place():
    round = new_round(pieces="T")
    with closing(seat_bot(tbp_script(always([move(x=8)])), round, LEFT)) as bot:
        round.pass_time(0)
        bot.look()
        round.pass_time(5000)
        think_until(bot, lambda: bot.keys)
        play_until(round, [bot], 5200)
    assert round.sides[LEFT].game.board[19] == ".......TTT"


def test_a_pause_stops_it_and_it_goes_on_afterwards():
    round = new_round(seed=1)
    with closing(seat_bot(tbp(quirky_bot.__file__), round, LEFT)) as bot:
        think_until(bot, lambda: "start" in kinds_heard())
        bot.pause(True)
        think_until(bot, lambda: kinds_heard()[-1] == "stop")
        bot.pause(False)
        for count in 1, 2:
            think_until(bot, lambda: bot.keys)
            play_until(round, [bot], bot.keys[-1][0])
            assert round.sides[LEFT].game.locked == count
    assert kinds_heard().count("start") == 2


def test_on_the_screen_it_has_its_name_and_is_stopped_with_the_game(console):
    Path("match.py").write_text(MATCH.format(root=str(ROOT)))
    flags = "--right", tbp(quirky_bot.__file__)
    screen = console(sys.executable, Path("match.py").resolve(), *flags, driver=console.ansi_driver)
    screen.wait_for("Quirky")
    screen.wait_until(lambda text: "start" in kinds_heard())
    screen.press("p")
    screen.wait_until(lambda text: kinds_heard()[-1] == "stop")


def test_headless_gives_it_its_time_for_each_piece(monkeypatch):
    monkeypatch.setattr(players, "HEADLESS_SECONDS", HEADLESS_SECONDS)
    round = new_round(seed=1)
    with closing(seat_bot(tbp(quirky_bot.__file__), round, LEFT, wait=True)) as bot:
        bot.look()
        began = perf_counter()
        play_until(round, [bot], 1000)
    assert perf_counter() - began >= 0.15 * round.sides[LEFT].game.locked > 0


@pytest.mark.parametrize("script, cause", [
    pytest.param("raise SystemExit('no weights')", "it ended with status 1: no weights",
                 marks=pytest.mark.system),
    ("print('Hello!\\x1b[2J')", "it says nonsense: 'Hello!\\x1b[2J' is no message"),
    ("print('[1]')", "it says nonsense: '[1]' is no message"),
    ("print('[' * 100_000)", "it says nonsense: '[[[["),
    ("import os; os.write(1, b'\\xff\\n')", "it says nonsense: '\\ufffd' is no message"),
    ("while True: print('{\"type\": \"news\"}')", "it floods the game with output"),
    ("while True: print(end='x' * 1000)", "it floods the game with output"),
    ("while True: print()", "it floods the game with output"),
    (GREETING.replace('"ready"', '"error", reason="unsupported_rules"'), "unsupported_rules"),
    (always(None), "it says nonsense: its suggestion has no list of moves"),
    (always([move(x="4")]), "it says nonsense: '{\"location\""),
    (always([move(y=5), move(x=9), move("O"), move(y=10**30)]), "it offers no legal move"),
], ids=range(12))  # fmt: skip
def test_one_that_misbehaves_forfeits_with_the_cause(script, cause):
    assert cause_of_forfeit(tbp_script(script)).startswith(cause)


@pytest.mark.system
@pytest.mark.parametrize("player, cause", [
    ("tbp:no-such-bot", "cannot start 'no-such-bot'"),
    ("tbp:./no-such-bot --fast", "cannot start './no-such-bot"),
    ("tbp:notes.txt", "notes.txt"),
    ("tbp:.", "cannot start '.'"),
    (tbp("lowets.py"), "check 'lowets.py' in the bot's command"),
    (tbp("-m", "tetris_bot"), "No module named tetris_bot"),
    (tbp("folder"), "check 'folder' in the bot's command"),
], ids=range(7))  # fmt: skip
def test_a_mistyped_command_is_bad_input_and_no_round_is_recorded(player, cause, capsys):
    Path("notes.txt").write_text("no program")
    Path("folder").mkdir()
    assert main(["--headless", "--left", "bot1", "--right", player, "--record", "out"]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err
    assert not printed.out
    assert not list(Path().glob("out/*"))


@pytest.mark.parametrize("player", ["tbp:no-such-bot", tbp("lowets.py")], ids=range(2))
def test_on_the_screen_a_mistyped_command_is_bad_input_too(console, home, player):
    flags = ROOT / "tetris_versus", "--right", player
    screen = console(sys.executable, *flags, driver=console.ansi_driver)
    assert screen.wait_for_exit() == 2
    assert not list(home.glob("versus/*"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has a class of priority instead")
def test_on_the_screen_it_gives_way_in_the_games_session_since_linux_shares_by_session():
    where = "print(os.getsid(0), os.getpgid(0) == os.getpid(), os.nice(0), file=sys.stderr)"
    with closing(seat_bot(tbp_script(f"import os, sys; {where}"), new_round(), LEFT)) as bot:
        think_until(bot, lambda: bot.failure)
    assert bot.failure.endswith(f": {os.getsid(0)} True {min(19, os.nice(0) + 5)}")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems may not let go of a terminal")
def test_it_cannot_reach_the_terminal(console):
    flags = ROOT / "tetris_versus", "--headless", "--left", tbp_script("open('/dev/tty', 'w')")
    console(sys.executable, *flags).wait_for("No such device")


@pytest.mark.parametrize("script, cause", [
    (GREETING + "time.sleep(60)", "it gave no answer for 0.2 seconds"),
    (always([]), "it offers no legal move"),
], ids=["silent", "empty"])  # fmt: skip
def test_one_that_never_moves_is_waited_for_only_so_long(script, cause):
    assert launch_command(sys.executable).patience == 10
    round = new_round()
    with closing(seat_bot(tbp_script(script), round, LEFT)) as bot:
        think_until(bot, lambda: bot.chooser.known)
        process = bot.chooser.process
        process.launch = process.launch._replace(patience=0.2)
        think_until(bot, lambda: bot.failure)
        play_until(round, [bot], 1000)
    assert round.verdict.cause == f"left forfeits: {cause}"


def test_its_name_cannot_steer_the_terminal():
    script = always([]).replace('"Mine"', '"\\x1b[2J" + "x" * 99').replace('"ready"', '"error"')
    assert play(tbp_script(script), new_round(), 0).name == "\\x1b[2J" + "x" * 33


@pytest.mark.parametrize("flags, cause", [
    (["--left", tbp(), "--rules", "classic"], "plays only modern, not classic: the protocol"),
    (["--left", "tbp: "], "needs the command"),
])  # fmt: skip
def test_what_cannot_be_played_is_refused(flags, cause, capsys):
    assert main(["--headless", *flags]) == 2
    assert cause in capsys.readouterr().err


def test_the_manuals_bot_plays_until_it_tops_out():
    manual = (ROOT / "docs" / "bot-protocol.md").read_text(encoding="utf-8")
    round = new_round(seed=1, level=5)
    bot = play(tbp_script(re.search(r"(?s)```python\n(.*?)```", manual)[1]), round, 20_000)
    assert bot.name == "Lowest"
    assert round.verdict.cause == "left topped out"


def test_bot7_plays_itself_through_the_protocol(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    round = new_round(seed=1)
    bot = play(tbp("-m", "tetris_bots"), round, 1500)
    assert bot.name == "bot7"
    assert round.sides[LEFT].game.locked >= 3


# Each of two generations holds a line to the test, which the system cuts only as it ends.
STUBBORN = """import socket, subprocess, sys, time
line = socket.create_connection(("127.0.0.1", {port}))
if len(sys.argv) == 1:
    subprocess.Popen([sys.executable, __file__, "child"])
time.sleep(120)
"""


@pytest.mark.system
@pytest.mark.parametrize("ending", ["close", "kill"])
def test_no_process_outlives_the_match(ending):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        player = tbp_script(STUBBORN.format(port=server.getsockname()[1]))
        if ending == "close":
            bot = seat_bot(player, new_round(), LEFT)
            think_until(bot, lambda: bot.is_waiting)
            end = bot.close
        else:
            Path("match.py").write_text(MATCH.format(root=str(ROOT)))
            match = subprocess.Popen([sys.executable, "match.py", "--headless", "--left", player])

            def end():
                match.kill()
                match.wait()

        lines = [server.accept()[0] for _ in range(2)]
    end()
    for line in lines:
        line.settimeout(60)
        with line, suppress(ConnectionResetError):
            assert line.recv(1) == b""
