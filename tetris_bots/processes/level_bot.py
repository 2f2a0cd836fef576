"""One of our strong levels in a process of its own, so that no human's key waits for it."""

import math
import sys

from tetris import Game

from ..choosers import Chooser
from ..levels import LEVELS, choose
from ..position import Place, finish, read_place, read_position, see
from .launching import Launch, python_command
from .process import BotProcess, Thinking, read_line, write_line


class LevelChooser(Chooser):
    """Chooses just what the level would choose here. On a slow machine it only answers later."""

    def __init__(self, name: str) -> None:
        super().__init__(LEVELS[name])
        command = python_command(__name__, name)
        self.process = BotProcess(Launch(command, patience=math.inf, gives_way=True))

    def wake(self) -> Thinking[None]:
        self.process.start()
        yield None

    def choose(
        self, game: Game, waiting: int, places: list[Place], luck: int
    ) -> Thinking[list[Place]]:
        self.process.send("choose", position=see(game, waiting), places=places, luck=luck)
        answer = yield from self.process.receive("choice")
        return [read_place(place) for place in answer["places"]]

    def close(self) -> None:
        self.process.close()


def main(name: str) -> None:
    """Be the other end."""
    for line in sys.stdin.buffer:
        question = read_line(line)
        position = read_position(question["position"])
        places = [read_place(place) for place in question["places"]]
        ranked = finish(choose(position, LEVELS[name], question["luck"], places))
        print(write_line({"type": "choice", "places": ranked}), end="", flush=True)
