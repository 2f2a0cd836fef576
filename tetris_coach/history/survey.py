"""Goes through everything that a player has kept, a game at a time."""

from os.path import basename
from typing import Optional

from tetris import FINISHED, PLAYING, RESTARTED, UNFINISHED, BadInput, stored_path
from tetris_bots.position import Steps

from .cache import Known, read_cache, write_cache
from .entries import VERSUS, Entry, enter_bare_scores, enter_game, enter_round
from .kept_files import File, list_files, list_game_files


class Survey:
    """What is remembered is there at once. The other games follow, from the latest back."""

    def __init__(self) -> None:
        files = list_game_files(UNFINISHED, RESTARTED, FINISHED)
        cache = read_cache()
        self.known: Known = {file.stamp: cache[file.stamp] for file in files if file.stamp in cache}
        self.remembered = len(self.known)
        self.unread = [file for file in files if file.stamp not in cache]
        self.total = len(files)
        self.unreadable = 0
        names = {basename(file.path) for file in files + list_game_files(PLAYING)}
        self.others: list[Optional[Entry]] = [*enter_bare_scores(names)]
        for file in list_files(stored_path(VERSUS), "-outcome.json"):
            self.read_round(file)
        self.steps = self.read_games()

    def read_round(self, file: File) -> None:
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
                self.known[file.stamp] = enter_game(file)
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
        return sorted(found, key=lambda entry: entry.moment)

    def left_out(self) -> int:
        """Count the games that are practice, or for another reason could not rank."""
        return sum(entry is None for entry in self.known.values())
