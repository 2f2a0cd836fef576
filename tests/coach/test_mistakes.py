"""Which placements are called mistakes, and whether the reasons are true."""

import re

import pytest

import tetris
from made_up_games import tidy_game, typed
from tetris_bots.position import Place, finish
from tetris_coach.judging.mistakes.reasons import NUMBERS, find_reason, foresee
from tetris_coach.judging.mistakes.weighing import judge_retry
from tetris_coach.judging.review import Review


def mistakes_of(replay):
    hunt = Review(replay, "test").hunt
    finish(hunt.steps)
    return hunt.mistakes


def count_holes(rows):
    columns = ("".join(column).lstrip(".") for column in zip(*rows))
    return sum(column.count(".") for column in columns)


def holes_made_by(game, place):
    """Lock a piece by the engine's own routines, and count."""
    after = tetris.copy_game(game)
    tetris.stamp(after.board, place.cells, place.piece)
    assert not tetris.clear_lines(after)
    return count_holes(after.board.values()) - count_holes(game.board.values())


@pytest.mark.parametrize("rules", tetris.OUR_RULES, ids=lambda rules: rules.name)
def test_a_planted_blunder_is_found_and_its_reason_is_true(rules):
    replay, planted = tidy_game(tetris.Setup(rules, seed=4), pieces=24, blunders=1, least=3)
    worst = mistakes_of(replay)[0]
    assert [worst.number] == planted
    said = re.fullmatch(r"Yours covers (\w+) cells. This covers none.*", worst.verdict.reason.why)
    number = int(said[1]) if said[1].isdigit() else NUMBERS.index(said[1])
    assert holes_made_by(worst.scene.game, worst.yours) == number
    assert foresee(worst.scene.game, worst.verdict.better).covered == []


def test_a_good_bot_makes_no_mistake_even_with_t_spins():
    replay, _ = tidy_game(tetris.Setup(tetris.MODERN, seed=2), "bot6", pieces=25)
    assert any(lock.spin == tetris.FULL_SPIN for lock in tetris.run_replay(replay).locks)
    assert mistakes_of(replay) == []


def test_no_more_than_five_are_named_and_the_costliest_is_first():
    drops = "; ".join(f"{time} drop" for time in range(1, 12))
    losses = [it.cost for it in mistakes_of(typed(f"rules modern; seed 1; {drops}"))]
    assert len(losses) == 5
    assert losses == sorted(losses, reverse=True)


def test_the_mistakes_that_ruined_a_well_come_before_the_one_that_ended_the_game():
    replay = typed("rules modern; seed 1; " + "; ".join(f"{time} drop" for time in range(1, 20)))
    assert tetris.run_replay(replay).state == tetris.OVER
    assert mistakes_of(replay)[0].number < tetris.run_replay(replay).locked - 1


def test_a_tower_is_a_mistake_though_it_covers_nothing():
    towers = mistakes_of(typed("rules modern; pieces I; " + "1 rotate; 1 drop; " * 3))
    assert (
        towers[0].verdict.reason.why == "After yours the stack is 12 rows high. After this it is 8."
    )


def test_a_piece_that_must_cover_a_cell_is_no_mistake():
    assert mistakes_of(typed("pieces S; 1 drop")) == []


def test_hold_is_advised_only_to_a_player_who_uses_it():
    start = "rules modern; pieces OIIIIII; " + "row .X.X.X.X.X; " * 3 + "1 drop"
    assert not any(it.verdict.better.hold for it in mistakes_of(typed(start)))
    [mistake] = [it for it in mistakes_of(typed(f"{start}; 2 hold; 3 drop")) if it.number == 1]
    assert mistake.verdict.better.hold
    assert mistake.verdict.better.piece == "I"


def test_a_place_that_gravity_put_out_of_reach_is_not_advised():
    pit = "; ".join(["row .XXX..XX.."] * 3 + ["row XXXXX.XXXX"] * 3)
    start = f"rules modern; pieces O; {pit}"
    assert len(mistakes_of(typed(f"{start}; 400 drop"))) == 1
    assert mistakes_of(typed(f"level 20; {start}; 400 drop")) == []


def test_the_judgement_does_not_depend_on_pieces_that_were_not_shown():
    start = "row XX.XXXX...; row XX.XXXXX..; 1 left; 2 left; 3 drop"
    verdicts = [mistakes_of(typed(f"pieces OT{hidden}; {start}"))[0].verdict for hidden in "ISZ"]
    assert verdicts[0] == verdicts[1] == verdicts[2]


def test_an_overhang_is_a_mistake_unless_the_next_piece_is_slid_under_it():
    start = "pieces IIO; row XXX.......; 1 left; 2 drop"  # The first I covers three cells.
    slide = "3 right; 3 right; 3 right; " + "4 down; " * 20 + "5 left; 5 left; 5 left; 6 drop"
    assert 1 in [mistake.number for mistake in mistakes_of(typed(start))]
    assert mistakes_of(typed(f"{start}; {slide}")) == []


def test_the_last_pieces_of_a_race_may_go_anywhere():
    start = "mode dig; pieces OI; row .XXXXXXXXX; 1 drop; 2 rotate"
    walk_left = "; ".join(["3 left"] * 6)
    assert tetris.run_replay(typed(f"{start}; {walk_left}; 4 drop")).state == tetris.WON
    assert mistakes_of(typed(f"{start}; {walk_left}; 4 drop")) == []


def test_a_match_is_known_by_its_comments_which_tell_the_rows_that_waited():
    replay = Review(typed("rules modern; # 500 waiting 4; 600 drop; # 700 waiting 0"), "").replay
    assert replay.is_match
    assert [replay.waiting(time) for time in (499, 500, 699, 700)] == [0, 4, 4, 0]


def upright_i(column, bottom):
    return Place("I", tuple((row, column) for row in range(bottom - 3, bottom + 1)))


def flat_i(column, row):
    return Place("I", tuple((row, column + step) for step in range(4)))


REASONS = [
    (["XXXXXXXXX."] * 4, flat_i(0, 15), upright_i(9, 19),
     "This clears four rows. Yours clears none."),
    (["XXXX.XXXXX"], flat_i(2, 18), flat_i(0, 18), "Yours covers one cell. This covers none."),
    ([".......X.."] * 4 + ["XXXXXXXX..", ".XXXXXXXXX"], upright_i(0, 17), flat_i(2, 17),
     "Yours piles four cells above the highest hole. This piles none."),
    (["XX........"], upright_i(0, 18), flat_i(2, 19),
     "After yours the stack is 5 rows high. After this it is 1."),
    (["XXX.XXXX.."] * 4, upright_i(8, 19), upright_i(3, 19),
     "Yours leaves two deep gaps that only an I can fill. This leaves none."),
    (["....X....."] * 19, upright_i(4, 0), upright_i(0, 19), "Yours ends the game. This does not."),
]  # fmt: skip


@pytest.mark.parametrize(("rows", "yours", "better", "why"), REASONS)
def test_each_kind_of_reason(rows, yours, better, why):
    game = tetris.init_game(tetris.Setup(tetris.MODERN, pieces="I", rows=tuple(rows)))
    assert find_reason(foresee(game, yours), foresee(game, better)).why == why
    assert find_reason(foresee(game, better), foresee(game, yours)) is None


def test_cells_under_a_row_that_is_cleared_are_not_covered():
    game = tetris.init_game(tetris.Setup(pieces="I", rows=("XXXXXX....", "XXXXXXX..X")))
    assert foresee(game, flat_i(6, 18)).covered == []


def test_a_second_try_passes_in_any_good_place_but_not_in_the_old_one():
    [mistake] = mistakes_of(typed("pieces O; row XXXXX.....; row XXXXX.....; 1 drop"))
    for column in 5, 8:
        square = Place("O", ((18, column), (18, column + 1), (19, column), (19, column + 1)))
        assert finish(judge_retry(mistake.scene, square)) is None
    assert finish(judge_retry(mistake.scene, mistake.yours)) == mistake.verdict
