"""Break a scripted game at each of its changes to the disk in turn, and check what is left.

This is how SQLite tests itself. The seed picks the game, and the kind of fault at each step; set
CRASH_SEED to try another. What was played is known from --record, which no fault touches.
"""

import os
import random
import shutil
import sys
from pathlib import Path

import pytest

import tetris
from consoles.evidence import kept_files, printed_score, score_entries
from consoles.stand_ins import game_after
from helpers import actions_in, replay
from player import Player

SEED = int(os.environ.get("CRASH_SEED", "1"))
KEYS = {"left": "left", "right": "right", "down": "down", "rotate": "up", "drop": "space"}
KILLS = ["kill", "power cut"]
FAILURES = ["one write fails", "short write", "disk stays full"]
SIGNALS = ["ctrl-c"] if sys.platform == "win32" else ["SIGINT", "SIGTERM", "SIGHUP"]


class Script:
    """A ranked game, played to its end; or with `resumed`, taken up, played a little, and quit."""

    def __init__(self, resumed):
        chance = random.Random(SEED)
        self.game = tetris.init_game(tetris.Setup(tetris.RULES["modern"], seed=SEED))
        self.flags = ["--resume"] if resumed else ["--rules", "modern", "--seed", str(SEED)]
        self.earlier = ["drop"] if resumed else []
        self.moves = self.earlier + [chance.choice(list(KEYS)) for _ in range(2)] + ["drop"]
        for move in self.moves:
            tetris.play(self.game, 0, move)
        while self.game.state == "running" and not resumed:
            tetris.play(self.game, 0, "drop")
            self.moves.append("drop")

    def prepare(self, home):
        if self.earlier:
            (home / "games" / "unfinished").mkdir(parents=True)
            text = replay("; 0 ".join([f"rules modern; seed {SEED}", *self.earlier]))
            (home / "games" / "unfinished" / "earlier.txt").write_bytes(text)


class Trial:
    """Plays a script again and again, each time with an empty folder and one fault."""

    def __init__(self, console, home, script):
        self.console, self.home, self.script, self.screen = console, home, script, None

    def run(self, fault, step):
        print(f"With {fault} at step {step}")  # pytest shows the last of these on a failure.
        shutil.rmtree(self.home, ignore_errors=True)
        Path("record.txt").unlink(missing_ok=True)
        self.script.prepare(self.home)
        self.start(game_after("stop_the_clock()", f"sabotage({fault!r}, {step})"))
        self.play()
        if fault not in SIGNALS and self.screen.status() is None:
            self.screen.press("q")
        return self.screen.wait_for_exit()

    def start(self, program):
        command = [sys.executable, program, *self.script.flags, "--record", "record.txt"]
        if self.screen and sys.platform == "win32":  # There a new console takes long to make.
            self.screen.start_afresh(command)
        else:
            self.screen = self.console(*command, driver=self.console.ansi_driver)

    def play(self):
        """Press each key once the one before is played, so the steps always come in one order."""
        screen, script = self.screen, self.script
        screen.wait_until(lambda text: "Q quit" in text or screen.status() is not None)
        if script.earlier and screen.status() is None:
            screen.press("p")
        while screen.status() is None and (done := len(self.played())) < len(script.moves):
            screen.press(KEYS[script.moves[done]])
            screen.wait_until(lambda _: len(self.played()) > done or screen.status() is not None)

    def played(self):
        return actions_in("record.txt") if Path("record.txt").exists() else self.script.earlier

    def steps(self, faults):
        """Count the steps of a run with no fault, and pick a fault for each."""
        assert self.run("nothing", step=0) == 0
        assert self.recover() == self.script.moves
        steps = Path("steps").read_text().splitlines()
        assert sum(step.startswith("write") for step in steps) > self.script.game.locked
        chance = random.Random(SEED)
        return [(chance.choice(faults), step) for step in range(1, len(steps) + 1)]

    def recover(self):
        """Start twice more, as a player would. Give the kept moves, which must rank rightly."""
        assert tetris.main(["--scores"]) == tetris.main(["--scores"]) == 0
        files = [path for path in kept_files(self.home) if b"drop" in path.read_bytes()]
        assert len(files) <= 1
        if not files:
            return []
        game = tetris.run_replay(files[0].read_bytes())
        assert files[0].parent.name == ("unfinished" if game.state == "running" else "finished")
        assert game.state == "running" or len(score_entries(self.home)) == 1
        for entry in score_entries(self.home):
            assert entry.split()[4] == str(self.script.game.score)
        return actions_in(files[0])


def worth_keeping(moves):
    """A game is kept from its first lock."""
    return moves if "drop" in moves else []


@pytest.mark.parametrize("resumed", [False, True], ids=["new", "resumed"])
def test_a_kill_at_any_step_loses_at_most_the_last_move(console, home, resumed):
    trial = Trial(console, home, Script(resumed))
    for fault, step in trial.steps(KILLS):
        assert trial.run(fault, step) == 9
        played = trial.played()
        assert trial.recover() in (worth_keeping(played), worth_keeping(played[:-1]))


@pytest.mark.parametrize("resumed", [False, True], ids=["new", "resumed"])
def test_a_failed_write_at_any_step_never_stops_play_or_spoils_a_file(console, home, resumed):
    trial = Trial(console, home, Script(resumed))
    for fault, step in trial.steps(FAILURES):
        status, moves = trial.run(fault, step), trial.script.moves
        said, kept = trial.screen.text(), trial.recover()
        if status == 2:  # It could not take up the old game, which must be as it was.
            assert resumed and kept == trial.script.earlier
        elif fault == "disk stays full":
            assert status == 0 and trial.played() == moves and "tetris: " in said
            assert kept == moves[: len(kept)] and len(kept) >= len(trial.script.earlier)
        else:
            assert status == 0 and kept == moves


def test_a_signal_at_any_step_loses_nothing(console, home):
    trial = Trial(console, home, Script(resumed=False))
    for fault, step in trial.steps(SIGNALS):
        assert trial.run(fault, step) == 0
        assert trial.recover() == worth_keeping(trial.played())
        game = tetris.run_replay(Path("record.txt").read_bytes())
        assert printed_score(trial.screen) == game.score
        assert trial.screen.modes() == trial.screen.modes_before


def test_a_kill_at_any_step_of_an_undo_leaves_the_game_whole_before_or_after(console, home):
    script = Script(resumed=True)
    trial = Trial(console, home, script)
    script.earlier = ["drop", "left", "drop", "right", "drop"]

    def undo_twice():
        for words in "PAUSED", "READY":
            trial.screen.wait_until(lambda text, it=words: it in text or trial.screen.status())
            if trial.screen.status() is None:
                trial.screen.press("7", "u")

    trial.play, outcomes = undo_twice, []
    assert trial.run("nothing", step=0) == 0
    for step in range(1, len(Path("steps").read_text().splitlines()) + 1):
        assert trial.run(KILLS[step % 2], step) == 9
        player = Player("--resume")
        outcomes.append(len(player.actions))
        assert player.actions == script.earlier[: outcomes[-1]]
        player.quit()
        assert script.earlier in map(actions_in, kept_files(home)) and len(kept_files(home)) <= 2
    assert set(outcomes) == {5, 3, 1}
