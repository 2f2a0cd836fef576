"""One task after another. Each is made between keys, while the last is still on the screen."""

import random
from typing import Optional

from tetris import App, Game, Phrase, Stat, name_keys
from tetris_bots.position import Steps

from ...pages.common import work_on
from ..courses import Course
from ..successes import Successes
from ..tasks import NO_GOAL, Task
from .task import TaskPage

EMPTY_WELL = Task((), "T", NO_GOAL)  # To look at until the first task is made.


class CoursePage(TaskPage):
    """A task that is solved with no hint counts towards the next level."""

    spare_keys = {"f": "link", "n": "skip", "enter": "proceed"}

    def __init__(self, app: App, course: Course, successes: Successes) -> None:
        super().__init__(app, EMPTY_WELL, course.title)
        self.course = course
        self.successes = successes
        self.commands |= {"skip": self.skip, "proceed": self.proceed}
        self.skip()

    def take_up(self, task: Task) -> None:
        super().take_up(task)
        self.making: Optional[Steps[None]] = None
        self.next_task: Optional[Task] = None
        self.is_waiting = False
        self.was_solved = False

    def live_game(self) -> Optional[Game]:
        return None if self.is_waiting else super().live_game()

    def judge_lock(self) -> None:
        super().judge_lock()
        if self.attempt.is_solved and not self.was_solved:
            self.was_solved = True
            if not self.was_helped:
                self.successes.change(self.course.name, self.count + 1)
            self.making = self.make_next()

    @property
    def count(self) -> int:
        """Count the successes in this course."""
        return self.successes.count(self.course.name)

    def make_next(self) -> Steps[None]:
        """Make a task that is as hard as the player has earned."""
        count = 1 if self.task.lesson else self.count  # A lesson that is skipped stays away.
        self.next_task = yield from self.course.make(count, random.randrange(10**9))
        yield  # So that the page is drawn again.

    def skip(self) -> None:
        """Go to the next task as soon as it is ready."""
        self.making = self.making or self.make_next()
        self.is_waiting = True

    def proceed(self) -> None:
        """Go on from a task that is solved."""
        if self.attempt.is_solved:
            self.skip()

    def work(self) -> bool:
        if self.is_waiting and self.next_task:
            self.take_up(self.next_task)
            return True
        return self.making is not None and work_on(self.making)

    def list_stats(self) -> list[Stat]:
        stats = super().list_stats()
        if self.attempt.is_solved:
            stats.append(Stat("Level", self.course.levels[self.course.level(self.count)]))
        return stats

    def tell_state(self) -> list[Phrase]:
        if self.is_waiting:
            return [Phrase("One moment...")]
        phrases = super().tell_state()
        keys = name_keys(self.keys, "proceed") + name_keys(self.keys, "skip")
        if self.attempt.is_solved and keys:
            phrases.append(Phrase(f"{keys[0]} for the next one"))
        return phrases
