"""The stack of pages, the window that a page needs, and the rows of the companions."""

import re
import shutil
from importlib import import_module
from pathlib import Path

import pytest

import tetris
from helpers import GAME, ROOT
from player import Player


class Wide(tetris.Page):
    """A page that needs a large window, and notes what happens to it."""

    def __init__(self, app, closed):
        super().__init__(app)
        self.closed = closed
        self.paused = False
        self.keys = {"p": "play", "esc": "back"}
        self.commands["play"] = lambda: self.pause(False)

    def window_needed(self):
        return 100, 30

    def draw(self):
        return [(tetris.paint(0, "wide"),)]

    def pause(self, paused=True):
        self.paused = paused

    def close(self):
        self.closed.append(self)


def test_a_page_that_the_window_cannot_show_is_paused_and_stays_so():
    player = Player(window=(100, 30))
    player.app.push(Wide, [])
    assert player.do().text == "wide"
    player.window = 99, 30
    player.do("p")
    assert "Need 100x30" in player.text
    assert player.page.paused
    player.window = 100, 30
    player.do("f", "p")
    assert not player.page.paused


def test_every_page_is_closed_once_however_it_leaves():
    player = Player(window=(100, 30))
    app = player.app
    closed = []
    app.push(Wide, closed)
    app.push(Wide, closed)
    app.back()
    assert len(closed) == 1
    app.back_to(app.pages[0])
    assert len(closed) == 2
    app.push(Wide, closed)
    app.new_game(tetris.Setup())
    assert len(closed) == 3
    app.push(Wide, closed)
    player.quit()
    assert len(closed) == len(set(closed)) == 4


def test_only_the_app_changes_the_stack():
    changes = re.compile(r"app\.pages(\[.*\])? *\+?= |app\.pages\.(append|pop|clear)|del .*\.pages")
    sources = [GAME, *ROOT.glob("tetris_*/**/*.py")]
    assert [path.name for path in sources if changes.search(path.read_text("utf-8"))] == []


def test_a_lone_copy_has_no_companions_even_where_they_could_be_imported(launch, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    screen = launch(script=shutil.copy(GAME, "."))
    screen.press("m")
    screen.wait_for("Games and scores")
    assert "Versus" not in screen.text()
    assert "Coach" not in screen.text()


COMPANION = """
import tetris

class Refusing(tetris.ListPage):
    title = "A COMPANION"

    def rows(self):
        return [tetris.Row("Refuse", "", self.refuse)]

    def refuse(self):
        import __main__
        raise __main__.BadInput("there is only one module")

def menu_page(app):
    return Refusing(app)
"""


def test_a_companion_shares_the_running_module_and_esc_comes_back(launch):
    Path("tetris_coach").mkdir()
    Path("tetris_coach", "__init__.py").touch()
    Path("tetris_coach", "companion.py").write_text(COMPANION)
    screen = launch(script=shutil.copy(GAME, "."))
    screen.press("m", "up", "up", "up", "up")
    screen.wait_for("> Coach")
    screen.press("enter")
    screen.wait_for("A COMPANION")
    screen.press("left", "enter")
    screen.wait_for("there is only one module")
    screen.press("m")
    screen.wait_for("> Coach")
    screen.quit()


@pytest.mark.parametrize("label, package", [("Versus", "tetris_versus"), ("Coach", "tetris_coach")])
def test_a_companion_is_imported_only_when_its_row_is_chosen(monkeypatch, label, package):
    imported = []

    def noting(name):
        imported.append(name)
        return import_module(name)

    monkeypatch.setattr("importlib.import_module", noting)
    player = Player().do("space", "m").choose(label, key="")
    assert imported == []
    player.do("enter")
    assert imported == [f"{package}.companion"]
    assert label.upper() in player.text
    player.do("esc")
    assert f"> {label}" in player.text
    assert player.choose("Continue").game.locked == 1
