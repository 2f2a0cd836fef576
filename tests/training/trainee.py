"""Plays a task's answer with real keys: in the bare engine, or on training's own pages."""

import tetris
from player import Player
from tetris_coach import command
from tetris_coach.training.pages.menu import TrainMenu
from tetris_coach.training.tasks import find_actions

KEY_FOR = {"rotate": "up", "rotate-back": "z", "drop": "space", "hold": "c"}


def play_answer(task):
    """Play the answer in a plain game, which knows nothing of tasks, and give that game."""
    # The piece after the last is there only so that a hold can bring the held one out.
    spare = next(piece for piece in "IO" if piece != task.answer[-1].piece)
    setup = tetris.Setup(tetris.MODERN, task.mode, pieces=task.pieces + spare, rows=task.rows)
    game = tetris.init_game(setup._replace(gravity=tetris.NO_GRAVITY))
    for lock in task.answer:
        for action in find_actions(game, lock):
            tetris.play(game, 0, action)
    assert game.locked <= len(task.pieces)
    return game


class Trainee(Player):
    """Opens the command with some arguments, or with none, training's menu."""

    def __init__(self, *arguments, window=(80, 23), **options):
        coach = command.Coach("tetris-coach")

        def start():
            if arguments:
                coach.execute(arguments)
            else:
                coach.show({}, lambda app: app.push(TrainMenu))

        super().__init__(start, window=window, **options)

    def begin(self, preferences, begin, program):
        super().begin(preferences, begin)

    def tap(self, names):
        """Tap some keys, too far apart to pass for one that is held, and let the page think."""
        for name in names.split():
            self.do(1000, name)
            while self.page.work():
                pass
        return self.do(1000)

    def enter(self, title):
        """Choose a course."""
        return self.choose(f" {title}", key=None).tap("enter")

    def paste(self, *parts):
        return self.do(*[tetris.Key(part, tetris.PASTED) for part in parts], 1000)

    def place(self, *locks):
        """Press the keys for some locks."""
        for lock in locks:
            keys = [KEY_FOR.get(action, action) for action in find_actions(self.page.game, lock)]
            self.tap(" ".join(keys))
        return self

    def solve(self):
        return self.place(*self.page.task.answer)

    @property
    def panel(self):
        """The words to the left of the well."""
        edge = self.window[0] // 2 - 11
        return " ".join(word for line in self.text.splitlines() for word in line[:edge].split())

    def cells_on(self, shade):
        """Count the cells of the well that have a shade as their paper."""
        style = f"48;5;{tetris.SHADES[shade][0]}"
        middle = self.window[0] // 2
        rows = [tetris.join(row)[middle - 10 : middle + 10] for row in self.app.draw()]
        return sum(spot[1].endswith(style) for row in rows for spot in row) // 2

    @property
    def ghosts(self):
        """The pieces whose ghosts show."""
        colors = tetris.MODERN.look.colors
        return {piece for piece, color in colors.items() if self.cells_on(f"{color} ghost")}
