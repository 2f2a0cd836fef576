"""Each trick on a well as one number, against the engine or a count of one cell at a time."""

from itertools import groupby

import pytest

import tetris
from random_wells import filled, modern_game, random_game
from tetris_bots.choosing.bitboard import count, count_ones, each_cell, lowest, read_well
from tetris_bots.choosing.evaluation import Rater
from tetris_bots.choosing.places import make_mover
from tetris_bots.choosing.spin_slots import find_slot, make_slots
from tetris_bots.choosing.weights import Weights

GAMES = [random_game(seed) for seed in range(60)]
INDIFFERENT = Weights(hole=0, roof=0, cover=0, step=0, cliff=0, across=0)


def well_of(game):
    return read_well(list(game.board.values()))


def columns_of(game):
    """Give each column as a text from the floor up, which ends at its highest filled cell."""
    return ["".join(column)[::-1].rstrip(".") for column in zip(*game.board.values())]


def test_a_well_keeps_its_cells():
    for game in GAMES:
        grid, well = well_of(game)
        assert grid.unpack(well) == filled(game)
        assert count(well) == count_ones(well) == len(list(each_cell(well))) == len(filled(game))
        assert grid.top(well) == max(map(len, columns_of(game)))
        bottom_left = min(filled(game), key=lambda cell: (-cell[0], cell[1]))
        assert grid.unpack(lowest(well))[0] == bottom_left


def test_full_rows_go_as_in_the_engine():
    for seed in range(60):
        game = random_game(seed)
        for row in {game.height - 1 - seed % step for step in (2, 3, 5)}:
            game.board[row] = "X" * game.width
        grid, well = well_of(game)
        full = grid.full_rows(well)
        assert count(full) == tetris.clear_lines(game)
        assert grid.unpack(grid.remove_rows(well, full)) == filled(game)


def test_the_shadow_is_all_under_the_tops():
    for game in GAMES:
        grid, well = well_of(game)
        under = [
            (game.height - 1 - level, column)
            for column, text in enumerate(columns_of(game))
            for level in range(len(text))
        ]
        assert grid.unpack(grid.shadow(well)) == tuple(sorted(under))


def test_a_shape_fits_where_the_engine_sees_no_collision():
    for game in GAMES[:20]:
        grid, well = well_of(game)
        mover = make_mover(game.rules, grid, game.piece)
        for turn, spots in enumerate(mover.fit(grid.everything ^ well)):
            shape = game.rules.shapes[game.piece][turn]
            expected = {
                grid.pack((top + row, left + column) for row, column in tetris.filled_cells(shape))
                for top in range(-11, game.height)
                for left in range(-3, game.width)
                if not tetris.check_collision(game, shape, top, left)
            }
            assert {mover.shapes[turn] * spot for spot in each_cell(spots)} == expected


def test_tidy_places_are_those_that_spin_or_hang_over_no_deep_gap():
    for game in GAMES:
        grid, well = well_of(game)
        mover = make_mover(game.rules, grid, game.piece)
        tops = [game.height - len(column) for column in columns_of(game)]
        expected = []
        for cells, spin in mover.land(well):
            lowest_rows = {column: row for row, column in grid.unpack(cells)}
            if spin or all(row + 2 >= tops[column] for column, row in lowest_rows.items()):
                expected.append((cells, spin))
        assert mover.land(well, tidy=True) == expected


def count_faults(game, shaft):
    """Count each fault of a well in the plain way."""
    columns = columns_of(game)
    heights = [len(column) for column in columns]
    steps = [abs(heights[at] - heights[at + 1]) for at in range(game.width - 1)]
    steps = [step for at, step in enumerate(steps) if shaft not in (at, at + 1)]
    walled = [99, *heights, 99]
    pits = [min(walled[at], walled[at + 2]) - heights[at] for at in range(game.width)]
    gaps = [mark for line in game.board.values() for mark, _ in groupby(line) if mark == "."]
    return {
        "hole": sum(column.count(".") for column in columns),
        "roof": sum(column.count(".X") for column in columns),
        "cover": sum(
            mark == "X" and "." in column[max(0, level - 4) : level]
            for column in columns
            for level, mark in enumerate(column)
        ),
        "split": len(gaps) - len(game.board),
        "step": sum(steps),
        "cliff": sum(step - 1 for step in steps if step),
        "pit": sum(depth - 1 for at, depth in enumerate(pits) if depth > 0 and at != shaft),
    }


@pytest.mark.parametrize("fault", ["hole", "roof", "cover", "split", "step", "cliff", "pit"])
def test_each_fault_is_counted_as_a_person_would(fault):
    for game in GAMES:
        grid, well = well_of(game)
        weights = INDIFFERENT._replace(**{fault: 1})
        assert Rater(grid, weights).rate(well) == -count_faults(game, shaft=None)[fault]
        heights = [len(column) for column in columns_of(game)]
        with_shaft = Rater(grid, weights._replace(ready=1, most_ready=0))
        assert with_shaft.rate(well) == -count_faults(game, heights.index(min(heights)))[fault]


def test_the_shaft_is_weighed_as_a_person_would():
    weights = INDIFFERENT._replace(ready=1000, most_ready=2, across=1, side_shaft=100)
    ready_well = modern_game("XX........ XXX.XXXXXX XXX.XXXXXX XXX.XXXXXX XXXXXXXX.X", "T")
    for game in [*GAMES, ready_well]:
        heights = [len(column) for column in columns_of(game)]
        shaft = heights.index(min(heights))
        lines = [line for row, line in game.board.items() if row < game.height - heights[shaft]]
        expected = 1000 * min(2, sum(line.count(".") == 1 for line in lines))
        at_wall = shaft in (0, game.width - 1)
        expected -= 100 if at_wall else abs(heights[shaft - 1] - heights[shaft + 1])
        grid, well = well_of(game)
        assert Rater(grid, weights).rate(well) == expected


def slot_in(game):
    grid, well = well_of(game)
    shadow = grid.shadow(well)
    return find_slot(make_slots(grid), shadow ^ well, grid.everything ^ shadow)


@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize("picture, rows", [
    ("XXXX...... XXX...XXXX XXXX.XXXXX", 2),
    ("X......... ...XXXXXXX X.XXXXXXXX", 2),
    ("XXXX...... XXX....... XXX.XXXXXX XXX..XXXXX XXX.XXXXXX", 3),
    ("X......... .......... .XXXXXXXXX ..XXXXXXXX .XXXXXXXXX", 3),
])  # fmt: skip
def test_a_slot_is_seen_either_way_round_and_a_t_can_spin_into_it(picture, rows, direction):
    game = modern_game(" ".join(line[::direction] for line in picture.split()), "T")
    grid, well = well_of(game)
    cells, size = slot_in(game)
    assert size == count(grid.full_rows(well | cells)) == rows
    assert (cells, tetris.FULL_SPIN) in make_mover(game.rules, grid, "T").land(well)


def test_the_slots_of_random_wells_are_real():
    found = 0
    for seed in range(400):
        game = random_game(seed)
        grid, well = well_of(game)
        cells, size = slot_in(game)
        if size == 2 and grid.top(well) + 4 <= game.height:
            found += 1
            assert (cells, tetris.FULL_SPIN) in make_mover(game.rules, grid, "T").land(well)
    assert found >= 5
