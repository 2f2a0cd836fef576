"""The last page's projects, once built, give the results that the page shows."""

import doctest
import re
from types import ModuleType

import pytest

from course_checker.handout import PAGES
from course_stages import MODEL, change, failures, rewritten

TEXT = (PAGES / "13-make-it-yours.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"(?ms)^```python\n(.*?)^```", TEXT)

ADDITIONS = '''
def rotate_anticlockwise(matrix):
    return [list(row) for row in zip(*matrix)][::-1]

def ghost_row():
    row = block_row
    while not check_collision(row + 1, block_column, shape):
        row += 1
    return row

def draw_extras():
    top = ghost_row()
    for i in range(4):
        for j in range(4):
            if shape[i][j] and not cell_at(top + i, block_column + j):
                gotoxy(2 + 2 * (block_column + j), top + i)
                write("::", piece + 1)
    draw_text(14, "Best: 0")
    draw_text(15, "Hold:")
    draw_text(16, "[][][][]")

def deal():
    if not bag:
        bag.extend(random.sample(range(7), 7))
    return bag.pop()
'''
NES = '''
FRAMES = [48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3] + [2] * 10 + [1]

def fall_time():
    return FRAMES[min(level, 29)] * 1000 / 60.0988

def pass_time(milliseconds):
    global fall_timer
    fall_timer -= milliseconds
    while fall_timer <= 0:
        fall_timer += fall_time()
        move_block(1, 0) or lock_block()
'''


def with_additions():
    source = change(MODEL, "random.randrange(len(SHAPES))", "deal()")
    source = change(source, "    board = [[0]", "    global bag\n    bag = []\n    board = [[0]")
    source = change(source, "    draw_text(10,", "    draw_extras()\n    draw_text(10,")
    return rewritten(ADDITIONS, source=source)


def test_the_examples_print_what_they_show():
    nes = rewritten(NES, source=change(MODEL, "level = 0, 0, 1", "level = 0, 0, 0"))
    for example, source in zip(EXAMPLES, [with_additions()] * 3 + [nes]):
        game = ModuleType("game")
        exec(source, vars(game))
        test = doctest.DocTestParser().get_doctest(example, {"game": game}, "project", None, 0)
        failed, attempted = doctest.DocTestRunner().run(test)
        assert attempted and not failed
    assert len(EXAMPLES) == 4


@pytest.mark.slow
def test_a_ghost_a_bag_and_a_fuller_panel_leave_every_step_done():
    assert list(failures(with_additions())) == []
