import csv
import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import tetris
from behind_walls import wall  # noqa: F401 (A fixture.)
from bot_contest import contest
from bot_contest.entrants import BUILT_IN, Entrant, Terms, is_one_block
from helpers import ROOT, command
from students import TRUST, run
from tetris_bots import lesson_bot as bot
from tetris_bots.rating_file import load_rating

BOT = ROOT / "classroom" / "bot.py"
GOOD = """
def rate(outcome):
    columns = ["".join(column) for column in zip(*outcome.rows)]
    holes = sum(column.lstrip(".").count(".") for column in columns)
    return -outcome.landing_height - 4 * holes
"""
BAD = "def rate(outcome):\n    return outcome.landing_height\n"


def problem_of(path, terms):
    return contest.enter(terms, Entrant(path, Path(path))).problem


@pytest.mark.parametrize("rules, lines", [("classic", 100), ("modern", 200)])
@pytest.mark.slow
def test_it_clears_lines_at_top_speed_and_check_confirms_its_replay(rules, lines):
    flags = f"--headless --rules {rules} --seed 1 --lines {lines} --record game.txt".split()
    result = command(*flags, script=BOT)
    checked = json.loads(command("--check", "game.txt").stdout)
    assert checked["lines"] >= lines and checked["level"] > 20 and "100 lines" in result.stderr
    summary = "{lines} lines, {locked} pieces, score {score}, running\n"
    assert result.stdout == summary.format(**checked)
    again = command(*flags, script=BOT)
    assert again.returncode == 2 and "game.txt" in again.stderr
    assert json.loads(command("--check", "game.txt").stdout) == checked


@pytest.mark.parametrize("rules", tetris.RULES.values(), ids=tetris.RULES)
@pytest.mark.slow
def test_it_plays_every_rule_set(rules):
    game = tetris.init_game(tetris.Setup(rules, seed=2))
    assert list(bot.play_game(game, 20))[-1][1] == "drop"
    assert game.lines >= 20


def test_the_features_agree_with_a_count_by_eye():
    rows = [bot.row_bits(row) for row in ("X.X.", "X.XX", ".XX.")]
    assert bot.row_transitions(rows, 4) == 4 + 2 + 4
    assert bot.column_transitions(rows, 4) == 3 + 1 + 1 + 3
    assert bot.holes(rows) == 2
    assert bot.well_depths(rows, 4) == 1 + (1 + 2) + (1 + 1)


@pytest.mark.parametrize("name", ["bot", "lesson_bot", "jobs", "contestant", "entrants"])
def test_it_uses_only_public_names(name):
    (path,) = [*BOT.parent.rglob(f"{name}.py"), *ROOT.glob(f"tetris_bots/{name}.py")]
    text = path.read_text()
    used = set(re.findall(r"\btetris\.(\w+)", text)) - {"py", "__file__"}
    assert used and used <= set(tetris.__all__)


@pytest.mark.slow
def test_zero_lines_means_zero():
    result = command("--headless", "--lines", "0", "--record", "game.txt", script=BOT)
    assert result.stdout.startswith("0 lines, 0 pieces")
    assert tetris.run_replay(Path("game.txt").read_bytes()).locked == 0
    Path("mine.py").write_text(GOOD)
    result = command("--compare", "mine.py", "--lines", "0", script=BOT)
    assert result.stdout.split()[-3:] == ["total", "0", "0"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
@pytest.mark.parametrize("room", [500, 501, 503])
def test_a_failed_write_leaves_only_whole_lines(room):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    result = command(BOT, "--headless", "--record", "game.txt", script="-B", preexec_fn=limit)
    assert result.returncode == 2 and "game.txt: cannot finish writing" in result.stderr
    data = Path("game.txt").read_bytes()
    assert data.endswith(b"\n") and len(data) > room - 20 and tetris.run_replay(data).locked


@pytest.mark.slow
def test_a_students_rating_is_compared_over_the_same_seeds():
    Path("mine.py").write_text(BAD)
    result = command("--compare", "mine.py", "--games", "2", "--lines", "10", script=BOT)
    rows = [line.split() for line in result.stdout.splitlines()[1:]]
    assert [row[0] for row in rows] == ["0", "1", "total"]
    assert int(rows[-1][1]) >= 20 and rows[-1][2] == "0" and result.returncode == 0


@pytest.mark.slow
def test_a_contest_ranks_many_and_a_broken_one_costs_only_itself():
    files = {
        "a-bad.py": BAD, "b-good.py": GOOD, "c-noisy.py": GOOD + "print('noise\\n' * 99999)",
        "d-error.py": "def rate(it):\n    return 1 / 0", "e-exit.py": "import os; os._exit(0)",
    }  # fmt: skip
    for name, text in files.items():
        Path(name).write_text(text)
    flags = ["--seed", "3", "--games", "2", "--lines", "10", "--record", "best.txt"]
    result = command("--compare", "*.py", *flags, *TRUST, script=BOT)
    rows = {row[-1]: row[:-1] for row in map(str.split, result.stdout.splitlines()[1:])}
    assert list(rows)[3:] == ["a-bad.py", "d-error.py", "e-exit.py"]
    assert rows["b-good.py"] == rows["c-noisy.py"] and rows["a-bad.py"] == ["4", "0", "0"]
    assert rows["d-error.py"] == rows["e-exit.py"] == ["-", "failed"]
    assert result.returncode == 2 and "d-error.py: line 2: ZeroDivisionError" in result.stderr

    games = [tetris.init_game(tetris.Setup(seed=seed)) for seed in (3, 4)]
    for game in games:
        list(bot.play_game(game, 10, load_rating("b-good.py")))
    totals = sum(game.lines for game in games), sum(game.score for game in games)
    assert rows["b-good.py"][1:] == list(map(str, totals))
    best = max(games, key=lambda game: (game.lines, game.score))
    replayed = tetris.run_replay(Path("best.txt").read_bytes())
    assert tetris.summarize(replayed) == tetris.summarize(best)


def test_lines_rank_before_the_score(capsys):
    results = {"rich": (9, 900), "long": (10, 100), "both": (10, 200), "twin": (10, 200)}
    entries = [
        contest.Entry(Entrant(name, Path(name)), [contest.Played(*totals, name)])
        for name, totals in results.items()
    ]
    contest.print_ranking(entries)
    rows = [line.split() for line in capsys.readouterr().out.splitlines()[1:]]
    assert [f"{row[0]} {row[-1]}" for row in rows] == ["1 both", "1 twin", "3 long", "4 rich"]
    assert contest.best_replay(entries[:2]) == "long"
    games = [game for entry in entries[:2] for game in entry.games]
    assert contest.best_replay([entries[0]._replace(games=games)]) == "long"


@pytest.mark.slow
def test_lines_past_the_limit_do_not_count():
    entry = contest.enter(Terms("modern", seed=0, games=12, lines=3), BUILT_IN)
    assert max(tetris.run_replay(game.replay.encode()).lines for game in entry.games) > 3
    assert [game.lines for game in entry.games] == [3] * 12


@pytest.mark.slow
def test_a_rating_that_writes_too_much_is_told_the_limit(wall):  # noqa: F811
    body = "with open('log.txt', 'a') as log:\n        log.write('x' * 10**6)\n    return 0"
    Path("logs.py").write_text(f"def rate(outcome):\n    {body}\n")
    assert "only 10 MB" in problem_of("logs.py", Terms("classic", seed=0, games=1, lines=5))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the memory")
def test_a_rating_that_fills_the_memory_is_stopped():
    Path("greedy.py").write_text("def rate(outcome):\n    return len(bytes(2**30))\n")
    problem = problem_of("greedy.py", Terms("classic", 0, 1, 1))
    assert problem.startswith("line 2: it ran out of memory")


@pytest.mark.slow
@pytest.mark.parametrize("hang", ["time.sleep(999)", "while True: pass"])
def test_a_rating_that_hangs_is_stopped(hang):
    Path("stuck.py").write_text(f"import time\ndef rate(outcome):\n    {hang}\n")
    terms = Terms("classic", seed=0, games=1, lines=1, patience=0.5)
    assert problem_of("stuck.py", terms).startswith("It never came back")


@pytest.mark.slow
@pytest.mark.parametrize(
    "flags, words",
    [
        ("--compare mine.py absent.py", "there is no file absent.py"),
        ("--compare mine.py --record mine.py", "mine.py already exists"),
        ("--compare mine.py --record absent/best.txt", "folder that exists"),
        ("--compare mine.py --games 1000000000000", "100,000 at most"),
    ],
)
def test_a_bad_flag_is_refused_before_any_game(flags, words):
    Path("mine.py").write_text(GOOD)
    result = command(*flags.split(), script=BOT)
    assert result.returncode == 2 and words in result.stderr and not result.stdout
    assert Path("mine.py").read_text() == GOOD


@pytest.mark.slow
@pytest.mark.parametrize(
    "source, words",
    [
        ("\n(", "line 2: SyntaxError"),
        ("", "must define"),
        ("\ndef rate(it): pass", "line 2: rate must return a number, not None"),
        ("def rate(it): return float('nan')", "not nan"),
        ("def rate(it):\n    return depth(it)\ndef depth(it):\n    it.row", "line 4: Attribute"),
        ("def rate(it):\n    raise SystemExit('\\x1b[2J')", "line 2: SystemExit: \\x1b"),
        ("def rate(it):\n    raise KeyboardInterrupt", "mine.py: line 2: KeyboardInterrupt"),
    ],
    ids=range(7),
)
def test_a_broken_rating_gets_a_plain_message_with_its_line(source, words):
    Path("mine.py").write_text(source)
    result = command("--headless", "--rating", "m*.py", script=BOT)
    assert words in result.stderr and "Traceback" not in result.stderr
    assert result.returncode == 2


@pytest.mark.slow
def test_by_default_you_watch_it(console, home):
    home.mkdir()
    (home / "settings.txt").write_text("legacy-console" if console.flags else "")
    screen = console(sys.executable, BOT, "--rules", "modern", "--lines", "1")
    screen.wait_for("THE END")
    screen.quit()
    assert screen.modes() == screen.modes_before and "lines 0" not in screen.text()


@pytest.mark.slow
def test_what_a_rating_prints_never_reaches_the_screen(console, home):
    home.mkdir()
    (home / "settings.txt").write_text("legacy-console" if console.flags else "")
    noisy = GOOD.replace("    columns =", "    print('noise \u2192', flush=True)\n    columns =")
    Path("mine.py").write_text(noisy, encoding="utf-8")
    screen = console(sys.executable, BOT, "--rating", "mine.py", "--rules", "modern", "--lines", 1)
    screen.wait_for("THE END")
    assert "noise" not in screen.text()
    screen.quit()


@pytest.mark.slow
@pytest.mark.parametrize("wall", ["landlock"], indirect=True)
def test_ctrl_c_tells_where_a_rating_was(wall):  # noqa: F811
    Path("mine.py").write_text("def rate(it):\n    open('began', 'w')\n    while True: pass")
    words = [sys.executable, BOT, "--headless", "--rating", "mine.py", "--record", "game.txt"]
    options = {"env": os.environ | {"TMPDIR": os.getcwd()}, "start_new_session": True}
    # Tests that a script has started in the background would hand on a Ctrl-C that is ignored.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True, **options) as process:
        for sign_of_play in "*/own/began", "game.txt":
            while not list(Path().glob(sign_of_play)) and process.poll() is None:
                time.sleep(0.01)
        os.killpg(process.pid, signal.SIGINT)
        assert re.fullmatch(r"bot: mine.py: line [23]: KeyboardInterrupt\n", process.stderr.read())
    assert process.returncode == 130
    assert sorted(os.listdir()) == ["game.txt", "mine.py"]


@pytest.mark.parametrize(
    "events",
    [
        5, [], [[60, "left"]], [[60, "garbage 1"], [70, "drop"]], [[60, "drop"], [70, "drop"]],
        [[70, "left"], [60, "drop"]], [[40, "drop"]], [[60.5, "drop"]], [[10**9, "drop"]],
    ],
    ids=range(9),
)  # fmt: skip
def test_only_the_bots_own_kind_of_moves_is_believed(events):
    assert is_one_block([[60, "left"], [70, "drop"]], now=50)
    assert not is_one_block(events, now=50)


@pytest.mark.slow
def test_a_contests_sheet_has_the_notes_and_goes_into_a_gradebook():
    files = {
        "leekim_4711_998801_bot.py": "import bot\ndef rate(it): return bot.rate(it)",
        "wubo_4712_998802_mine.py": BAD,
        "wubo_LATE_4712_998803_mine-1.py": GOOD,
    }
    for name, text in files.items():
        Path(name).write_text(text)
    flags = ["--games", "2", "--lines", "5", "--csv", "bots.csv", *TRUST]
    assert command("--compare", *files, *flags, script=BOT).returncode == 0
    kim, bo = csv.DictReader(Path("bots.csv").read_text("utf-8-sig").splitlines())
    assert kim["note"] == "plays move for move as built-in does"
    assert "late" in bo["note"].split("; ")
    assert int(bo["lines"]) >= 10

    Path("bots.csv").write_bytes(Path("bots.csv").read_bytes().replace(b",,", b",7,", 1))
    export = 'Student,ID,Section,Bot (77)\n    Points Possible,,,10\n"Lee, Kim",4711,A,\n'
    Path("export.csv").write_text(export)
    upload = run("upload", "bots.csv", "--gradebook", "export.csv", "--out-of", "10")
    assert upload.returncode == 0, upload.stderr
    assert Path("bots-upload.csv").read_text().splitlines()[-1].endswith("4711,A,7")
