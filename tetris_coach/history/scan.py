"""Goes through everything that a player has kept, a step at a time."""

from tetris import Listed, PlayOrder, Problems, list_kept
from tetris_bots.position import Steps
from tetris_bots.round_files import FOLDER, OUTCOME

from .cache import Known, read_cache, write_cache
from .kept_files import kept_games
from .summaries import Summary, sum_up_bare_scores, sum_up_game, sum_up_round

BYTES_TO_REMEMBER = 500_000  # After so much reading, about a second's, the cache is written.


def stamp_of(file: Listed) -> str:
    """Make a text that changes whenever a file does."""
    return f"{file.name} {file.size} {file.changed}"


class HistoryScan:
    """What is remembered is there at once. The other files follow, from the latest back."""

    def __init__(self) -> None:
        self.problems = Problems()
        self.order = PlayOrder()
        games = kept_games(self.problems)
        files = [file for file in games if not file.is_in_play()]
        with self.problems.noting():
            files += list_kept([FOLDER], OUTCOME)
        cache: Known = {}
        with self.problems.noting():
            cache = read_cache()
        stamps = map(stamp_of, files)
        self.known: Known = {stamp: cache[stamp] for stamp in stamps if stamp in cache}
        self.unread = sorted(file for file in files if stamp_of(file) not in cache)
        self.unsaved = 0  # The bytes that have been read since the cache was written.
        self.total = len(files)
        self.bare_scores = [*sum_up_bare_scores({file.name for file in games}, self.problems)]
        self.steps = self.read_files()

    def read_files(self) -> Steps[None]:
        """Sum up each file that is not remembered."""
        while self.unread:
            yield
            with self.problems.noting():
                yield from self.read_file(self.unread[-1])
            self.unread.pop()
            if self.unsaved >= BYTES_TO_REMEMBER:
                self.remember()
        self.remember()

    def read_file(self, file: Listed) -> Steps[None]:
        """Sum up a round's outcome, or a game."""
        if file.name.endswith(OUTCOME):
            self.known[stamp_of(file)] = sum_up_round(file)
        else:
            self.known[stamp_of(file)] = yield from sum_up_game(file)
        self.unsaved += file.size

    def remember(self) -> None:
        """Keep whatever has been learnt for the next time."""
        if self.unsaved:
            write_cache(self.known)
            self.unsaved = 0

    def summaries(self) -> list[Summary]:
        """List the games and rounds that count, oldest first."""
        found = [summary for summary in (*self.bare_scores, *self.known.values()) if summary]
        return sorted(found, key=lambda summary: self.order.place(summary.name))

    def left_out(self) -> int:
        """Count what is practice, or for another reason cannot be compared with the rest."""
        return sum(summary is None for summary in self.known.values())
