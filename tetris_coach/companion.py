"""The two pages that the game asks the coach for."""

from tetris import App, Page

from .judging.review import Review
from .pages.menu import CoachMenu
from .pages.review import ReviewPage


def menu_page(app: App) -> Page:
    """Make the page behind the row "Coach"."""
    return CoachMenu(app)


def review_page(app: App, replay: bytes) -> Page:
    """Make the page behind the row "Review it"."""
    return ReviewPage(app, Review(bytes(replay), "this game"))
