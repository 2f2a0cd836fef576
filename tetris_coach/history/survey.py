"""Goes through everything that a player has kept, a game at a time."""

from typing import Optional

from tetris import BadInput, Listed, PlayOrder, Problems, list_games, list_kept
from tetris_bots.position import Steps
from tetris_bots.round_files import FOLDER, OUTCOME

from .cache import Known, read_cache, write_cache
from .entries import Entry, enter_bare_scores, enter_game, enter_round


def stamp_of(file: Listed) -> str:
    """Make a text that changes whenever a file does."""
    return f"{file.name} {file.size} {file.changed}"


class Survey:
    """What is remembered is there at once. The other games follow, from the latest back."""

    def __init__(self) -> None:
        self.problems = Problems()
        self.order = PlayOrder()
        games: list[Listed] = []
        rounds: list[Listed] = []
        with self.problems.noting():
            games = list_games()
        with self.problems.noting():
            rounds = list_kept([FOLDER], OUTCOME)
        files = [file for file in reversed(games) if not file.is_in_play()]
        cache = read_cache()
        stamps = map(stamp_of, files)
        self.known: Known = {stamp: cache[stamp] for stamp in stamps if stamp in cache}
        self.remembered = len(self.known)
        self.unread = [file for file in files if stamp_of(file) not in cache]
        self.total = len(files)
        self.unreadable = 0
        names = {file.name for file in games}
        self.others: list[Optional[Entry]] = [*enter_bare_scores(names, self.problems)]
        for file in rounds:
            self.read_round(file)
        self.steps = self.read_games()

    def read_round(self, file: Listed) -> None:
        """Add a round of a match. That is too quick to be worth remembering."""
        try:
            self.others.append(enter_round(file))
        except BadInput:
            self.unreadable += 1

    def read_games(self) -> Steps[None]:
        """Play through each game that is not remembered."""
        while self.unread:
            yield
            file = self.unread.pop()
            try:
                self.known[stamp_of(file)] = enter_game(file)
            except BadInput:
                self.unreadable += 1
        self.remember()

    def remember(self) -> None:
        """Keep whatever has been learnt for the next time."""
        if len(self.known) > self.remembered:
            write_cache(self.known)
            self.remembered = len(self.known)

    def entries(self) -> list[Entry]:
        """List the games and rounds that count, oldest first."""
        found = [entry for entry in (*self.others, *self.known.values()) if entry]
        return sorted(found, key=lambda entry: self.order.place(entry.name))

    def left_out(self) -> int:
        """Count the games that are practice, or for another reason could not rank."""
        return sum(entry is None for entry in self.known.values())
