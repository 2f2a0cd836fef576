"""The usual mistakes, each as a small edit that spoils a function of answers.py.

A student gets a hint only if their function does what the spoiled one does in case after case.
One result proves nothing: every wrong check_collision returns either True or False.
"""

from __future__ import annotations

from typing import NamedTuple


class Mistake(NamedTuple):
    """An edit, and what to tell a student whose answer behaves as if they had made it."""

    right: str
    wrong: str
    hint: str


LEVEL = "the points are the same at every level"
LAST_ENTRY = "more rows than the table lists earn its last entry"
ADDS = "leave the score and game.lines to lock_block, or they are counted twice"
WALL = "check the left wall before indexing: in Python, column -1 is the last one"
EARLY = "only one cell is tested: return False after the loop, not inside it"

MISTAKES = {
    "scoring": [
        Mistake("points[cleared]", "points[cleared - 1]", "points[n] is for n rows"),
        Mistake("points[-1]", "None", LAST_ENTRY),
        Mistake("points[-1]", "0", LAST_ENTRY),
        Mistake("game.rules.points", "(0, 10, 30, 60, 100)", "use this game's own table"),
        Mistake("return points", "return game.level * points", LEVEL),
    ],
    "bag": [
        Mistake("del bag[index]", "pass", "take the piece out of the bag"),
        Mistake("bag += pieces", "bag = list(pieces)", "`bag = ...` leaves the caller's own list"
                " empty: fill that same list"),
        Mistake("bag += pieces", "bag = pieces", "`bag = pieces` copies nothing, and leaves the"
                " caller's own list empty: fill that same list"),
        Mistake("len(bag) == 0", "True", "refill the bag only when it is empty"),
        Mistake("int(chance.random() * len(bag))", "chance.randrange(len(bag))",
                "only chance.random() deals alike in every Python: use the task's formula"),
    ],
    "turning": [
        Mistake("downward[::-1]", "downward",
                "that only swaps rows and columns: a turn also mirrors them"),
        Mistake("turned.append(downward[::-1])", "turned.insert(0, downward)",
                "that turns counter-clockwise"),
    ],
    "drop": [
        Mistake("lock_block(game)", "pass", "a drop ends with one lock_block"),
        Mistake("lock_block(game)", "if rows: lock_block(game)",
                "a drop ends with one lock_block, even if the block could not fall"),
        Mistake("game.score +=", "game.score =", "add to the score: `=` forgets what it was"),
        Mistake("game.rules.drop_points", "0", "each row fallen earns game.rules.drop_points"),
        Mistake("game.rules.drop_points", "1", "each row fallen earns game.rules.drop_points"),
        Mistake("game.rules.drop_points", "2", "each row fallen earns game.rules.drop_points"),
        Mistake("while", "if", "it falls only one row: go on until it is blocked"),
        Mistake("while move_block(game, 1, 0):",
                "while not check_collision(game, game.shape, game.row + 1, game.column):\n"
                "        game.row += 1",
                "move it with move_block, or a turn before the fall still counts as a T-spin"),
    ],
    "collision": [
        Mistake("column < 0 or ", "", WALL),
        Mistake("column < 0", "column <= 0", "column 0 is inside the well"),
        Mistake("    return False", "        return False", EARLY),
        Mistake("in cells:", "in [(i, j) for i, j in cells if i == 0]:",
                "only the top row is tested: return False after both loops, not inside one"),
        Mistake("[row][column]", "[i][j]", "mixing box and board coordinates: each # is at"
                " (top + its row, left + its column)"),
        Mistake("top + i, left + j", "game.row + i, game.column + j",
                "test the place that is asked about, not where the game's block is now"),
        Mistake("enumerate(shape)", "enumerate(game.shape)",
                "test the shape that is asked about, not the game's own"),
        Mistake(' if mark == "#"', "", "only a shape's # cells count, not its whole box"),
        Mistake("-HIDDEN_ROWS", "0", "the hidden rows above row 0 are part of the well"),
    ],
    "clearing": [
        Mistake("cleared += 1", "cleared += 1; row -= 1",
                "skipping the second of two adjacent full rows: it falls into the first's place"),
        Mistake("-HIDDEN_ROWS", "0", "the hidden rows fall and clear too"),
        Mistake("in game.board[row]", "in game.board[row][1:]", "column 0 is never looked at"),
        Mistake("in game.board[row]", "in game.board[row][:-1]",
                "the last column is never looked at"),
        Mistake("return cleared", "game.lines += cleared; return cleared", ADDS),
        Mistake("return cleared", "game.score += get_score(game, cleared); return cleared", ADDS),
        Mistake("return cleared", "return None", "return how many rows went"),
    ],
    "kicks": [
        Mistake("    for index", "    game.shape = shape\n    for index",
                "the turn is written back before testing it, and stays when no kick fits"),
        Mistake("range(len(kicks))", "reversed(range(len(kicks)))",
                "try the kicks in order, and keep the first that fits"),
        Mistake("continue", "return None", "only the first kick is tried: give up after the loop"),
        Mistake("rows, columns =", "columns, rows =", "a kick is (rows, columns), in that order"),
        Mistake("game.shape = shape", "pass", "set game.shape too"),
        Mistake("return index", "return True", "return the kick's index"),
    ],
    "arrows": [
        Mistake("(0, 224)", "(224,)", "the prefix is 0 as well as 224"),
        Mistake("(0, 224)", "(0,)", "the prefix is 224 as well as 0"),
        Mistake("if name and not special", "if not special", "leave out the keys with no name"),
        Mistake('arrows.get(code, "")', "arrows.get(code, name_key(code))",
                "the code after a prefix is never an ordinary key"),
        Mistake("        special = not",
                "        if special and name: keys.append(Key(name))\n"
                "        name = name_key(code)\n        special = not",
                "taking a special key's two codes for two keys"),
    ],
    "frames": [
        Mistake("before.keys() | after.keys()", "after",
                "what only the old frame has must be rubbed out: there the new spot is BLANK"),
        Mistake("before.keys() | after.keys()", "before.keys() & after.keys()",
                "it stops at the shorter frame, as zip does: beyond an end every spot is BLANK"),
        Mistake("was != now", "True", "give only the spots that differ, or the screen flickers"),
        Mistake("was != now", "was[0] != now[0]", "a spot whose style alone differs has changed"),
        Mistake("] = now", "] = was", "give the new spot, not the old one"),
    ],
}  # fmt: skip
