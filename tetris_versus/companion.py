"""What the row "Versus" in the solo game's menu opens."""

from tetris import App, Page

from .options import Options
from .pages.menu import VersusMenu


def menu_page(app: App) -> Page:
    """Make the menu of versus, as `tetris-versus` with no flags does."""
    return VersusMenu(app, Options())
