"""Opens a page that may take long to make, such as the review of a very long game."""

from time import process_time
from typing import Optional

from tetris import App, BadInput, Frame, ListPage, Page, Row, draw_page
from tetris_bots.position import Steps

from ..drawing.card import CoachCard
from .common import view_of, work_for, work_on

HEAD_START = 0.07  # Seconds. Most pages are made by then, and nothing flickers before them.


def open_page(app: App, title: str, making: Steps[Page]) -> Page:
    """Give the page that some steps make, or if they take long, one that waits for it."""
    waiting = Waiting(app, title, making)
    work_for(HEAD_START, waiting.steps, process_time)
    return waiting.made or waiting


class Waiting(ListPage):
    """It takes keys while it works. Then it opens the page, and leaves when that page does."""

    can_pause = False
    made: Optional[Page] = None

    def __init__(self, app: App, title: str, making: Steps[Page]) -> None:
        super().__init__(app)
        self.title = title
        self.trouble = ""
        self.steps = self.make(making)

    def make(self, making: Steps[Page]) -> Steps[None]:
        """Take the steps, and keep their page."""
        self.made = yield from making

    def bind(self) -> None:
        super().bind()
        if self.made:  # The player has come back from it.
            self.app.back()

    def work(self) -> bool:
        if self.trouble:
            return False
        try:
            work_on(self.steps)
        except BadInput as error:
            if self is self.app.pages[0]:  # The command was given this file, and fails with it.
                raise
            self.trouble = str(error)
        if page := self.made:
            self.app.push(lambda app: page)
        return True

    def rows(self) -> list[Row]:
        return [Row()]

    def draw(self) -> Frame:
        view = view_of(self)
        card = CoachCard(view)
        card.add_words(self.trouble or "Playing through a long game...")
        return draw_page(view, card.finish(self.title))
