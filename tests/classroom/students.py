"""Made-up answers to the exercises, and ways to hand them in."""

import os
import textwrap
from functools import cache
from pathlib import Path

from common.walls import best_wall
from exercises import blanking
from exercises.marking import ENDED, Marker
from exercises.runner import Result, Trial, compile_counting
from exercises.tasks import EXERCISES
from helpers import GAME, ROOT, command

EXERCISE = ROOT / "classroom" / "exercise.py"
THOROUGH = bool(os.environ.get("THOROUGH"))  # Every mutant, and classes of 30. That takes minutes.
STRIDE = 1 if THOROUGH else 19  # From one mutant that is tried to the next.
TRUST = [] if best_wall().launcher else ["--trust"]  # What a class needs on this machine.

# Right answers, written unlike the real ones, and mostly in the manner of the C original.
ANSWERS = {
    "scoring": """
        if cleared >= len(game.rules.points): return game.rules.points[-1]
        return game.rules.points[cleared]""",
    "bag": """
        if len(bag) == 0: bag[:] = pieces
        index = math.floor(len(bag) * chance.random())
        piece = bag[index]
        del bag[index]
        return piece""",
    "turning": """
        height, width = len(shape), len(shape[0])
        new = [[""] * height for _ in range(width)]
        for i in range(height):
            for j in range(width):
                new[j][height - 1 - i] = shape[i][j]
        return tuple("".join(row) for row in new)""",
    "drop": """
        while move_block(game, 1, 0):
            game.score += game.rules.drop_points
        lock_block(game)""",
    "collision": """
        for i, line in enumerate(shape):
            for j, mark in enumerate(line):
                if mark != "#": continue
                if left + j < 0 or left + j >= game.width: return 1
                if top + i < -HIDDEN_ROWS or top + i >= game.height: return 1
                if game.board[top + i][left + j] != ".": return 1
        print("a student's own debugging")
        return 0""",
    "clearing": """
        row, count = game.height - 1, 0
        while row >= -HIDDEN_ROWS:
            if "." in game.board[row]:
                row -= 1
                continue
            for above in range(row, -HIDDEN_ROWS, -1):
                game.board[above] = game.board[above - 1]
            game.board[-HIDDEN_ROWS] = "." * game.width
            count += 1
        return count""",
    "kicks": """
        for i in range(len(kicks)):
            row, column = game.row + kicks[i][0], game.column + kicks[i][1]
            if check_collision(game, shape, row, column): continue
            game.row, game.column, game.shape = row, column, shape
            return i""",
    "arrows": """
        keys, special = [], False
        for code in data:
            if special:
                special = False
                name = {72: "up", 80: "down", 75: "left", 77: "right"}.get(code)
                if name: keys.append(Key(name))
            elif code == 0 or code == 224: special = True
            elif name_key(code): keys.append(Key(name_key(code)))
        return keys""",
    "frames": """
        def spots(frame):
            return {(y, x): spot for y, row in enumerate(frame)
                    for x, spot in enumerate(s for line in row for s in line)}
        a, b = spots(old), spots(new)
        return {at: b.get(at, BLANK) for at in {*a, *b} if a.get(at, BLANK) != b.get(at, BLANK)}""",
}


class QuickMarker(Marker):
    """Asks the model answer in this process, which saves two processes for each exercise."""

    def run(self, path, with_mistakes=False):
        if path != GAME:
            return super().run(path)
        trial = loaded_game(self.name)
        results = [Result(), *trial.results(self.cases)]
        for source in self.stand_ins(with_mistakes):
            trial.stand_in(source)
            results += trial.results(self.cases)
        return self.sort(results, ENDED)


marker = cache(Marker if THOROUGH else QuickMarker)
blank = cache(blanking.blank)


def with_trust(*arguments):
    return [*arguments, *TRUST] if arguments[:1] in [("grade",), ("check",)] else arguments


def run(*arguments, **options):
    return command(*with_trust(*arguments), script=EXERCISE, **options)


def filled_in(blanked, body):
    """Write a body in place of the `raise` of a file that `start` handed out."""
    body = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
    assert '"""\n    raise NotImplementedError\n\n\n' in blanked
    return blanked.replace('"""\n    raise NotImplementedError\n\n\n', f'"""\n{body}\n\n\n', 1)


def hand_in(name, body, folder="work"):
    path = Path(folder, "tetris.py")
    path.parent.mkdir(parents=True)
    path.write_text(filled_in(blank(name), body), encoding="utf-8")
    return path


@cache
def game_code():
    return compile_counting(GAME.read_bytes(), str(GAME))


def loaded_game(name):
    """Load the real game in this process, to try many answers quickly."""
    trial = Trial(EXERCISES[name].function, str(GAME))
    trial.run_file(game_code())
    return trial
