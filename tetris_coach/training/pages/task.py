"""The one page on which every puzzle, opener and shared board is played."""

import math
from typing import Optional

from tetris import (
    App,
    Effects,
    Frame,
    Game,
    Page,
    Phrase,
    Stat,
    View,
    counted,
    draw_game,
    format_help,
)
from tetris_bots.position import finish

from ...drawing.key_names import KeyNames
from ...drawing.wells import STILL
from ...pages.exercise import Exercise
from ..links import share
from ..search import find_way_on, follow_shapes
from ..tasks import Attempt, Locks, Task, count_sent
from .hints import LIT, Marks, find_moves, mark_ghosts, name_moves, with_marks

NO_HINT, NEXT_MOVE, WHOLE_ANSWER = range(3)
NARROWEST = 60  # Of a window that has room for a goal beside the well.


def view_with_help(page: Page, *groups: str) -> View:
    """Say how a page is drawn. A low window has only three lines of help, so keys share them."""
    lines = [format_help(page.keys, meanings) for meanings in groups]
    lines.append(("Esc back", *format_help(page.keys, "quit")))
    return page.app.view(tuple("  ".join(line) for line in lines if line))


class TaskPage(Exercise):
    """A task, with its hints. Within a shape, a piece that spoils it comes back."""

    meanings = {"menu": "back", "keys": "hint"}
    spare_keys = {"f": "link"}

    def __init__(self, app: App, task: Task, title: str) -> None:
        super().__init__(app)
        self.title = title
        self.commands |= {
            "undo": self.undo,
            "restart": self.restart,
            "hint": self.give_hint,
            "link": self.give_link,
        }
        self.take_up(task)

    def take_up(self, task: Task) -> None:
        """Begin a task."""
        self.task = task
        self.attempt = Attempt(task)
        self.hint = WHOLE_ANSWER if task.lesson else NO_HINT
        self.was_helped = False
        self.restart()

    def window_needed(self) -> tuple[int, int]:
        width, height = super().window_needed()
        return max(width, NARROWEST), height

    def live_game(self) -> Optional[Game]:
        return None if self.attempt.is_over else super().live_game()

    def wait(self) -> float:
        return min(self.effects.endings(self.app.now), default=math.inf) - self.app.now

    # Playing.

    @property
    def is_guided(self) -> bool:
        """Must there be a known way to the goal after every piece?"""
        return bool(self.hint or self.task.shapes)

    def go_back_to(self, locked: int, piece: str = "") -> None:
        """Bring the piece that came after some locks, and work out the way on if that is needed."""
        self.attempt.go_back_to(locked, piece)
        self.begin(self.attempt.game)
        self.effects = Effects()
        self.news: list[Phrase] = []
        self.way: Locks = ()  # From here to the goal,
        self.next_keys = ""  # and the keys for its first lock.
        if self.is_guided and not self.attempt.is_over:
            self.way = finish(find_way_on(self.task, self.attempt.locks))
        if self.way and self.hint:
            names = KeyNames(self.play_keys(), holds_arrows=self.keyboard.has_releases)
            self.next_keys = name_moves(find_moves(self.game, self.way[0]), names)

    def restart(self) -> None:
        """Take all the pieces back."""
        self.go_back_to(0)

    def undo(self) -> None:
        """Take back a hold, or else the last piece."""
        came = self.attempt.past[-1]
        has_held = (self.game.held, self.game.may_hold) != (came.held, came.may_hold)
        self.go_back_to(self.game.locked if has_held else max(0, self.game.locked - 1))

    def follow_up(self, action: str) -> None:
        self.attempt.follow_up()
        if self.game.new_locks:
            self.judge_lock()

    def judge_lock(self) -> None:
        """Let the last piece stand, unless the player is guided and it leads nowhere."""
        lock = self.game.locks[-1]
        if self.hint == NEXT_MOVE:
            self.hint = NO_HINT
        self.go_back_to(self.game.locked)
        if self.is_guided and not (self.way or self.attempt.is_solved):
            cause = self.explain_miss(lock.piece)
            self.go_back_to(self.game.locked - 1, lock.piece)
            self.news = [Phrase(cause, "red", bold=True)]
        else:
            self.effects.notice(lock, self.app.now)

    def explain_miss(self, piece: str) -> str:
        """Say why the last piece comes back."""
        if self.task.lesson:
            return "Not quite: the T must turn into the lit cells."
        if not self.task.shapes:
            return f"The {piece} came back: no way on was found from there."
        if not follow_shapes(self.task, self.attempt.locks):
            return f"That is not the {piece}'s place."
        return f"With the {piece} there now, the rest cannot follow."

    def give_hint(self) -> None:
        """Show the next move, or the whole answer. Pieces that lead nowhere known come back."""
        if self.attempt.is_solved or not self.task.answer:
            return
        self.hint = min(self.hint + 1, WHOLE_ANSWER)
        self.was_helped = not self.task.lesson
        locked = self.game.locked
        self.go_back_to(locked)
        while not self.way:
            self.go_back_to(self.game.locked - 1)
            pieces = counted(locked - self.game.locked, "piece")
            self.news = [Phrase(f"No way on was found, so {pieces} came back.", "orange")]

    def give_link(self) -> None:
        """Share the position, or if nothing is left to play, the task."""
        game = self.attempt.past[0 if self.attempt.is_over else -1]
        goal = "" if game.locked or self.task.shapes else self.task.goal.words
        self.news = [Phrase(share(self.app, game, goal), "orange")]

    # Drawing.

    def draw(self) -> Frame:
        hint = "hint" if self.task.answer else ""
        view = view_with_help(self, "move rotate drop hold", f"{hint} undo restart", "skip link")
        view = self.effects.add_to(view, self.app.now)._replace(
            title=self.title,
            stats=tuple(self.list_stats()),
            news=tuple(self.news + self.tell_state()),
            ghost=self.app.settings.has_ghost(self.rules),
        )
        picture, view = with_marks(self.game, view, self.list_marks())
        if not self.live_game():
            picture.state = STILL
        return draw_game(picture, view)

    def list_stats(self) -> list[Stat]:
        """List the goal, and as much of the answer as was asked for."""
        stats = [Stat("Goal", self.task.goal.words)] if self.task.goal.words else []
        if self.task.goal.measure is count_sent and (sent := count_sent(self.game.locks)):
            stats.append(Stat("Sent", str(sent)))
        if self.hint == WHOLE_ANSWER and len(self.way) > 1:
            stats.append(Stat("In this order", "".join(lock.piece for lock in self.way)))
        if self.next_keys:
            stats.append(Stat(f"Keys for the {self.way[0].piece}", self.next_keys))
        return stats

    def tell_state(self) -> list[Phrase]:
        """Say how the attempt stands."""
        if self.attempt.is_solved:
            praise = "Solved, with a hint." if self.was_helped else "Solved!"
            awards = ", ".join(self.game.locks[-1].awards())
            return [Phrase(awards, "orange", bold=True), Phrase(praise, "green", bold=True)]
        if self.attempt.is_over:
            cause = "No room is left." if self.attempt.pieces_left else "No pieces are left."
            return [Phrase(cause, "red", bold=True), Phrase("Take one back, or restart.")]
        if self.task.has_ghosts and self.game.may_hold and self.way[0].piece != self.game.piece:
            return [Phrase(f"Hold the {self.game.piece}, and play the {self.way[0].piece}.")]
        return [Phrase(self.task.lesson, "orange")]

    def list_marks(self) -> Marks:
        """Mark the ghosts of the way on, and light up its next move if that was asked for."""
        has_ghosts = self.hint == WHOLE_ANSWER or self.task.has_ghosts
        marks = mark_ghosts(self.attempt, self.way) if has_ghosts else {}
        if self.way and self.hint:
            marks |= dict.fromkeys(self.way[0].cells, LIT)
        return marks
