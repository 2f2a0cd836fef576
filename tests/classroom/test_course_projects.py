"""The last page's projects, once built, work as the page says and leave the twelve steps done."""

import doctest
import re
from functools import reduce
from pathlib import Path
from types import ModuleType

import pytest

from course_checker.handout import PAGES
from course_checker.loading.game_run import Game
from course_checker.loading.sources import MAIN, Source
from course_checker.pretend.computer import LINUX
from course_projects import bag, best_score, ghost, hold, nes_timing, other_turn, replay
from course_stages import MODEL, changed, points_lost

TEXT = (PAGES / "13-make-it-yours.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"(?ms)^```python\n(.*?)^```", TEXT)
HARMLESS = [other_turn, best_score, ghost, bag, hold, replay]


def imported(source):
    game = ModuleType("game")
    exec(source, vars(game))
    return game


def played(source, keys, *arguments):
    """Run a game on the checker's pretend computer, with a key every 300 milliseconds."""
    game = Game({MAIN: Source("game.py", source.encode())}, LINUX)
    game.system.sys.argv += arguments
    game.computer.expect([(300 * number, key) for number, key in enumerate(keys)], title=False)
    with game.running():
        game.load()
        game.start()
    return game


def screen_of(game):
    return "\n".join(game.computer.screen.lines())


def test_the_examples_print_what_they_show():
    assert len(EXAMPLES) == 4
    for example, project in zip(EXAMPLES, [other_turn, ghost, bag, nes_timing]):
        names = {"game": imported(project(MODEL))}
        test = doctest.DocTestParser().get_doctest(example, names, "project", None, 0)
        failed, attempted = doctest.DocTestRunner().run(test)
        assert attempted and not failed


def test_a_best_score_is_kept():
    source = best_score(MODEL)
    with_a_row = changed("    spawn_block()\n", "    spawn_block()\n    board[19] = [1] * 10\n")
    assert "Best: 0" in screen_of(played(best_score(with_a_row), " q"))
    assert "Best: 10" in screen_of(played(source, "q"))
    assert "Best: 10" in screen_of(played(source, "q"))
    Path("best.txt").write_text("hello")
    assert "Best: 0" in screen_of(played(source, "q"))


def test_a_held_piece_comes_back():
    game = imported(hold(MODEL))
    game.init_game()
    game.piece, game.next_piece = 0, 4
    game.hold_block()
    game.hold_block()
    assert (game.held, game.piece) == (0, 4)
    game.hard_drop()
    coming = game.next_piece
    game.hold_block()
    assert (game.piece, game.next_piece) == (0, coming)


def test_a_replay_ends_as_its_game_did():
    keys = ["left", "up", " ", "p", "left", "p", *["right"] * 4, " ", "down", "q"]
    first = screen_of(played(replay(MODEL), keys))
    assert "fall" in Path("replay.txt").read_text()
    assert screen_of(played(replay(MODEL), [], "replay.txt")) == first


@pytest.mark.slow
@pytest.mark.parametrize("project", HARMLESS)
def test_a_project_leaves_all_twelve_steps_done(project):
    assert points_lost(project(MODEL)) == {}


@pytest.mark.slow
def test_so_do_all_of_them_together():
    assert points_lost(reduce(lambda source, add: add(source), HARMLESS, MODEL)) == {}


@pytest.mark.slow
def test_the_timing_of_the_nes_undoes_the_steps_that_its_page_names():
    assert set(points_lost(nes_timing(MODEL))) == {5, 9}
    assert "steps 5 and 9 lose checks" in TEXT
