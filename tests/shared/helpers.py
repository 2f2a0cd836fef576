"""Short ways to set up a game, shared by the tests."""

import os
import subprocess
import sys
from pathlib import Path

import tetris

ROOT = Path(__file__).resolve().parents[2]
GAME = ROOT / "tetris.py"
SAMPLES, CASE_FOLDER = (Path(__file__).with_name(name) for name in ("samples", "cases"))


def replay(text, version=1):
    """Make a replay's bytes from its lines, with semicolons between them."""
    return (f"tetris-replay {version}\n" + text.replace("; ", "\n") + "\n").encode()


def played(text):
    return tetris.run_replay(replay(text))


def stack(game):
    """Give the rows that are not empty."""
    return [row for row in game.board.values() if row.strip(".")]


def best_scores():
    scores = tetris.Scores()
    scores.read()
    return scores.tables


def actions_in(path):
    lines = Path(path).read_text().splitlines()
    return [line.split()[1] for line in lines if line[:1].isdigit() and not line.endswith("end")]


def command(*arguments, script=GAME, **options):
    """Run a script with no terminal."""
    options.setdefault("stdin", subprocess.DEVNULL)
    words = [sys.executable, str(script), *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, timeout=300, **options)


def command_unread(*arguments, script=GAME):
    """Run a script whose output goes to a pipe that its reader has closed."""
    reader, writer = os.pipe()
    os.close(reader)
    words = [sys.executable, script, *arguments]
    with open(writer, "wb") as pipe:
        return subprocess.run(words, stdin=subprocess.DEVNULL, stdout=pipe, stderr=subprocess.PIPE)


def with_prelude(prelude):
    """Write a script that runs the game after some changes to it."""
    path = Path("changed.py")
    start = f"import sys\nsys.path.insert(0, {str(ROOT)!r})\nimport tetris\n"
    path.write_text(f"{start}{prelude}\nsys.exit(tetris.main())\n")
    return path.resolve()
