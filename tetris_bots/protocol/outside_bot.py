"""Our side of the talk with an outside bot."""

import json
import os
import shutil
from typing import Optional

from tetris import MODERN, BadInput, Game, Rules, quote, spell_out

from ..choosers import Chooser
from ..choosing.places import find_places
from ..levels import Level
from ..pacing import Pacer
from ..position import Place, Steps, see
from ..processes.launching import Launch, split_command
from ..processes.process import WAITING, BotProcess, Forfeit, Message, Stopwatch, Thinking
from ..routes import Route, find_route
from .conversion import read_move, write_spin, write_start

LONGEST_NAME = 40
ASKING_GAP = 0.05  # Seconds before a bot that had no moves is asked again.
NO_MOVE = "it offers no legal move"


def launch_command(text: str) -> Launch:
    """Read a command as a user typed it. The bare path of a program may have spaces."""
    path = os.path.expanduser(text.strip())
    if not path:
        raise BadInput('tbp: needs the command that starts the bot, as in "tbp:./cold-clear-2"')
    try:
        command = [os.path.abspath(path)] if os.path.isfile(path) else split_command(text.strip())
    except ValueError as error:
        raise BadInput(f"cannot read the command {quote(text)}: {str(error).lower()}") from None
    if not isinstance(command, str):  # Windows finds the program of a whole line only by trying.
        check_program(command[0])
    return Launch(command)


def check_program(program: str) -> None:
    """Refuse a program that the system would not start."""
    if shutil.which(program):
        return
    if not os.path.isfile(program):
        cause = "there is no such program"
    elif os.path.dirname(program):
        cause = "the file may not be run: is it a program?"
    else:
        cause = f"for a program in this folder, write ./{program}"
    raise BadInput(spell_out(f"cannot start '{program}': {cause}"))


def check_modern(rules: Rules) -> None:
    """Refuse any game but the one that outside bots know."""
    if rules != MODERN:
        reason = "the protocol cannot tell it of other pieces, turns or wells"
        raise BadInput(f"an outside bot plays only modern, not {rules.name}: {reason}")


class OutsideChooser(Chooser):
    """Keeps an outside bot's idea of the game the same as ours, and asks it for moves."""

    def __init__(self, launch: Launch, level: Level, seconds: float) -> None:
        """It may think for so many seconds about each piece."""
        super().__init__(level)
        self.process = BotProcess(launch)
        self.seconds = seconds
        self.known: Optional[Game] = None  # The game that it is thinking about, unless stopped.
        self.offers: dict[Place, Message] = {}  # Its latest moves, as it spelled them.

    def wake(self) -> Thinking[None]:
        info = yield from self.greet()
        if isinstance(name := info.get("name"), str) and name.strip():
            self.name = spell_out(name.strip())[:LONGEST_NAME]
        self.process.send("rules", randomizer="seven_bag")
        yield from self.process.receive("ready")

    def greet(self) -> Thinking[Message]:
        """Start it, and give its `info`. A mistyped command is the user's slip, and no forfeit."""
        try:
            self.process.start()
        except Forfeit as error:
            raise BadInput(str(error)) from None
        try:
            return (yield from self.process.receive("info"))
        except Forfeit as error:
            for word in reversed(self.process.launch.arguments()):
                if not os.path.isfile(word) and self.process.has_complained_of(word):
                    raise BadInput(f"check {quote(word)} in the bot's command: {error}") from None
            raise

    def choose(
        self, game: Game, waiting: int, places: list[Place], luck: int
    ) -> Thinking[list[Place]]:
        possible = find_places(see(game))
        if all(place.hold for place in possible):
            return []  # Garbage has buried the spawn. That is a top-out, and no fault of the bot's.
        self.catch_up(game)
        has_followed = self.known is not None
        legal = yield from self.ask(game, possible)
        if not legal and has_followed:  # It may only have lost track, as some do at a first hold.
            self.stop()
            legal = yield from self.ask(game, possible)
        if not legal:
            raise Forfeit(NO_MOVE)
        return legal

    def find_way(self, game: Game, pacer: Pacer, ranked: list[Place]) -> Steps[Optional[Route]]:
        """It may offer only one place, and is not told of gravity. So its keys may hurry."""
        route = yield from find_route(game, ranked, pacer.start, pacer.level.gap)
        if not route:
            route = yield from find_route(game, ranked, pacer.start, gap=0)
        return route

    def catch_up(self, game: Game) -> None:
        """Tell it the move that was played, or stop it if no move can tell what has happened."""
        known, move = self.known, self.find_move_played(game)
        if not known or not move:
            return self.stop()
        self.process.send("play", move=move)
        for piece in game.queue[known.dealt - game.dealt :]:  # After the first hold, two are new.
            self.process.send("new_piece", piece=piece)
        self.known = game

    def find_move_played(self, game: Game) -> Optional[Message]:
        """Give the one of its moves that alone has led from the game that it knows to this."""
        known = self.known
        if not known or game.locked != known.locked + 1 or game.garbage != known.garbage:
            return None
        lock = game.locks[-1]
        for place, move in self.offers.items():
            if (place.piece, place.cells) == (lock.piece, tuple(lock.cells)):
                return {"location": move["location"], "spin": write_spin(lock.spin)}
        return None

    def ask(self, game: Game, possible: list[Place]) -> Thinking[list[Place]]:
        """Get its moves, and give those that are legal."""
        moves = yield from self.suggest_after(self.seconds, game)
        watch = Stopwatch()
        while moves == []:  # It has not thought yet.
            if watch.read() > self.process.launch.patience:
                raise Forfeit(NO_MOVE)
            moves = yield from self.suggest_after(ASKING_GAP, game)
        self.offers = read_offers(moves, game.piece)
        yield None
        legal = {(place.piece, place.cells) for place in possible}  # Whatever the spin.
        return [place for place in self.offers if (place.piece, place.cells) in legal]

    def suggest_after(self, seconds: float, game: Game) -> Thinking[object]:
        """Let it think, and ask once. If it is stopped, or a pause stops it, begin afresh."""
        watch = Stopwatch()
        while not self.known or watch.read() < seconds:
            if not self.known:
                self.process.send("start", **write_start(game))
                self.known = game
                watch = Stopwatch()
            yield WAITING
        self.process.send("suggest")
        suggestion = yield from self.process.receive("suggestion")
        return suggestion.get("moves")

    def stop(self) -> None:
        """Have it stop thinking, and forget the game."""
        if self.known:
            self.process.send("stop")
            self.known = None

    def pause(self) -> None:
        self.stop()
        self.process.flush()

    def close(self) -> None:
        self.stop()
        self.process.send("quit")
        self.process.close()


def read_offers(moves: object, in_play: str) -> dict[Place, Message]:
    """Read a suggestion's moves, best first. One that cannot be read is passed over."""
    if not isinstance(moves, list):
        raise Forfeit("it says nonsense: its suggestion has no list of moves")
    offers: dict[Place, Message] = {}
    for move in moves:
        if place := read_move(move, in_play):
            offers.setdefault(place, move)
    if not offers:
        raise Forfeit(f"it says nonsense: {quote(json.dumps(moves[0]))} is no move")
    return offers
