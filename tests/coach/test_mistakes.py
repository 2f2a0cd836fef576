"""Which placements are called mistakes, and whether the reasons are true."""

import os
import random
import re

import pytest

import tetris
from made_up_games import (
    NO_ROWS_WAIT,
    bot_game,
    buried_holes,
    drawn,
    lost_attacks,
    put,
    spoil,
    tidy_game,
    typed,
)
from tetris_bots.attack import rows_sent
from tetris_bots.choosing.places import find_places
from tetris_bots.position import Place, finish, see
from tetris_coach.judging.finesse import has_roof
from tetris_coach.judging.mistakes.outcomes import foresee
from tetris_coach.judging.mistakes.reasons import NUMBERS
from tetris_coach.judging.mistakes.weighing import judge_retry
from tetris_coach.judging.review import review_of

SEEDS = range(20 if os.environ.get("THOROUGH") else 1)


def search_of(replay):
    search = review_of(replay, "test").search
    finish(search.steps)
    return search


def mistakes_of(replay):
    return search_of(replay).mistakes


def named_in(replay):
    return sorted(mistake.number for mistake in mistakes_of(replay))


# ---- Every number in a reason, recounted by playing both places in the real game -----------------


class Count:
    """What a place does when its keys are played."""

    def __init__(self, game, place):
        after = tetris.copy_game(game)
        after.setup = game.setup._replace(gravity=60_000)
        put(after, place)
        self.lock = after.locks[-1]
        assert self.lock.cells == place.cells
        self.points = 0
        if self.lock.rows or self.lock.spin:
            score = tetris.bonus_score if game.rules.bonuses else tetris.get_score
            self.points = score(game, self.lock if game.rules.bonuses else self.lock.rows)
        self.heights = [len("".join(line).lstrip(".")) for line in zip(*after.board.values())]
        merged = game.board.copy()
        tetris.stamp(merged, place.cells, "#")
        stays = {row: line for row, line in merged.items() if "." in line}
        self.covered = len(holes_in(stays) - holes_in(game.board))
        targets = targets_in(game.board) & holes_in(stays)
        self.piled = sum(
            any(row in stays and row < below and column == across for below, across in targets)
            for row, column in place.cells
        )
        pairs = list(zip(self.heights, self.heights[1:]))
        self.steps = sum(abs(left - right) for left, right in pairs)
        walled = [99, *self.heights, 99]
        trios = zip(walled, walled[1:], walled[2:])
        self.gaps = sum(left >= middle + 3 <= right for left, middle, right in trios)


def holes_in(board):
    return {
        (row, column)
        for row, line in board.items()
        for column, mark in enumerate(line)
        if mark == "." and any(board[above][column] != "." for above in board if above < row)
    }


def targets_in(board):
    holes = holes_in(board)
    targets = {hole for hole in holes if hole[0] == min(holes)[0]}
    for row in [row for row, line in board.items() if "X" in line][:1]:
        targets |= {(row, column) for column, mark in enumerate(board[row]) if mark == "."}
    return targets


def slot_rows(game):
    spins = [place for place in find_places(see(game)._replace(piece="T")) if place.spin]
    return max(foresee(game, place).lock.rows for place in spins)


def recount(mistake):
    """Give each sentence that a reason may have, with # for a number, and what the numbers are."""
    game, waiting = mistake.scene.game, mistake.scene.position.waiting
    yours, this = Count(game, mistake.yours), Count(game, mistake.verdict.better)
    return {
        "Yours covers # cell": lambda: [yours.covered],
        "This covers #": lambda: [this.covered],
        "This covers #, and clears # row": lambda: [this.covered, this.lock.rows],
        "Yours piles # cell over the next hole": lambda: [yours.piled],
        "Yours piles # cell over the second hole": lambda: [yours.piled],
        "This piles #": lambda: [this.piled],
        "This clears # row": lambda: [this.lock.rows],
        "This clears # row at once": lambda: [this.lock.rows],
        "Yours clears #": lambda: [yours.lock.rows],
        "Yours clears only # row, which ends back-to-back": lambda: [yours.lock.rows],
        "After yours the stack is # row high": lambda: [max(yours.heights)],
        "After this it is #": lambda: [max(this.heights)],
        "Yours leaves # deep gap that only an I can fill": lambda: [yours.gaps],
        "This leaves #": lambda: [this.gaps],
        "Walk along the top: after yours you go up and down # row, after this #":
            lambda: [yours.steps, this.steps],
        "It sends # row": lambda: [rows_sent(this.lock)],
        "Yours sends #": lambda: [rows_sent(yours.lock)],
        "It scores # point": lambda: [this.points],
        "Yours scores #": lambda: [yours.points],
        "This makes # clear in a row": lambda: [this.lock.combo],
        "A T-spin was ready to clear # row": lambda: [slot_rows(game)],
        "With # row waiting, this cancels #": lambda: [waiting, min(waiting, rows_sent(this.lock))],
        "Yours cancels #": lambda: [min(waiting, rows_sent(yours.lock))],
    }  # fmt: skip


NUMBER = r"\b(?:\d+(?:,\d{3})*|" + "|".join(NUMBERS) + r")\b"


def check_numbers(mistake):
    counts = recount(mistake)
    for sentence in mistake.verdict.reason.why.rstrip(".").split(". "):
        words = re.findall(NUMBER, sentence)
        said = [
            NUMBERS.index(word) if word in NUMBERS else int(word.replace(",", "")) for word in words
        ]
        form = re.sub(r"(cell|row|hole|gap|point|# clear)s", r"\1", re.sub(NUMBER, "#", sentence))
        if said:
            assert said == counts[form](), sentence


def only_mistake(replay):
    [mistake] = mistakes_of(replay)
    check_numbers(mistake)
    return mistake


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mode", ["marathon", "dig"])
@pytest.mark.parametrize("rules", tetris.OUR_RULES, ids=lambda rules: rules.name)
def test_every_number_that_a_beginner_is_told_is_true(rules, mode, seed):
    mistakes = mistakes_of(bot_game(tetris.Setup(rules, mode, seed=seed), "bot1", pieces=20))
    assert mistakes
    for mistake in mistakes:
        check_numbers(mistake)


# ---- The stack -----------------------------------------------------------------------------------


@pytest.mark.parametrize("rules", tetris.OUR_RULES, ids=lambda rules: rules.name)
def test_a_planted_blunder_is_found(rules):
    replay, planted = tidy_game(tetris.Setup(rules, seed=4), pieces=24, blunders=1, least=3)
    worst = mistakes_of(replay)[0]
    assert [worst.number] == planted
    assert worst.verdict.reason.harm.startswith("covers")
    check_numbers(worst)


def test_a_tower_is_a_mistake_though_it_covers_nothing():
    tower = only_mistake(typed("rules modern; pieces I; " + "1 rotate; 1 drop; " * 3))
    assert tower.verdict.reason.harm == "builds a tower"


def test_a_piece_that_must_cover_a_cell_is_no_mistake():
    assert mistakes_of(typed("pieces S; 1 drop")) == []


def test_hold_is_advised_only_to_a_player_who_uses_it():
    start = "rules modern; pieces OIIIIII; " + "row .X.X.X.X.X; " * 3 + "1 drop"
    assert not any(mistake.verdict.better.hold for mistake in mistakes_of(typed(start)))
    first = min(mistakes_of(typed(f"{start}; 2 hold; 3 drop")), key=lambda mistake: mistake.number)
    assert (first.number, first.verdict.better.hold, first.verdict.better.piece) == (1, True, "I")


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
    assert named_in(typed(start)) == [1]
    assert named_in(typed(f"{start}; {slide}")) == []


def test_a_cell_that_good_play_would_open_is_named_if_the_player_leaves_it_covered():
    setup = tetris.Setup(tetris.MODERN, seed=21)
    replay, planted = tidy_game(setup, pieces=22, blunders=1, least=1)
    assert named_in(replay) == planted
    assert named_in(tidy_game(setup, pieces=planted[0], blunders=1, least=1)[0]) == []


def test_the_last_pieces_of_a_race_may_go_anywhere():
    start = "mode dig; pieces OI; row .XXXXXXXXX; 1 drop; 2 rotate"
    walk_left = "; ".join(["3 left"] * 6)
    assert tetris.run_replay(typed(f"{start}; {walk_left}; 4 drop")).state == tetris.WON
    assert mistakes_of(typed(f"{start}; {walk_left}; 4 drop")) == []


def test_cells_under_a_row_that_is_cleared_are_not_covered():
    game = tetris.init_game(tetris.Setup(pieces="I", rows=("XXXXXX....", "XXXXXXX..X")))
    assert foresee(game, Place("I", ((18, 6), (18, 7), (18, 8), (18, 9)))).covered == []


# ---- Lost attack. In a picture, the digits are the pieces in the order of play. ------------------

SLOT = "XXXX......", "XXX...XXXX", "XXXX.XXXXX"


@pytest.fixture(scope="module")
def spinners_game():
    return bot_game(tetris.Setup(tetris.MODERN, seed=2), "bot6", pieces=25)


def test_a_good_bot_makes_no_mistake_even_with_t_spins(spinners_game):
    assert any(lock.spin == tetris.FULL_SPIN for lock in tetris.run_replay(spinners_game).locks)
    assert mistakes_of(spinners_game) == []


def test_an_attack_that_is_taken_out_of_a_good_game_is_named_at_that_piece(spinners_game):
    spoilt = list(spoil(spinners_game, lost_attacks, random.Random(1), pieces_after=2))
    assert spoilt
    for replay, number in spoilt:
        assert only_mistake(replay).number == number


WASTED_T = ".......1..", "XXXX..111.", *SLOT[1:]


@pytest.mark.parametrize(
    ("mode", "notes", "pay"),
    [
        ("ultra", b"", "It scores 1,200 points. Yours scores none."),
        ("marathon", NO_ROWS_WAIT, "It sends four rows. Yours sends none."),
    ],
)
def test_a_wasted_t_is_priced_in_the_modes_own_coin(mode, notes, pay):
    mistake = only_mistake(drawn(WASTED_T, "TLJSZOI", mode) + notes)
    assert mistake.verdict.reason.why == f"This is a T-spin double. {pay}"


def test_a_sprint_asks_for_no_attack():
    assert named_in(drawn(WASTED_T, "TLJSZOI", "sprint")) == []


def test_a_slot_that_is_filled_without_the_spin_is_named():
    by_the_t = drawn(("XXXX1.....", "XXX.11XXXX", "XXXX1XXXXX"), "TLJSZOI", spin="")
    assert only_mistake(by_the_t).verdict.reason.harm == "misses a T-spin double"
    by_another = drawn(("....1.....", "XXXX1.....", "XXX.1.XXXX", "XXXX1XXXXX"), "ILJTSZO")
    assert only_mistake(by_another).verdict.reason.harm == "spoils a T-spin slot"


@pytest.mark.parametrize("mirror", [False, True])
def test_a_piece_that_shuts_the_only_way_into_a_slot_is_named_though_it_covers_nothing(mirror):
    cannon = """
        11XX.X...X
        11.X.XX.XX
        XX.XXXXXXX
        X..XXXXXXX
        X...XXXXXX
        XX.XXXXXXX
        XX.XXXXXXX
    """
    mistake = only_mistake(drawn(cannon.split(), "OTJLSZI", mirror=mirror))
    assert mistake.verdict.reason.harm == "spoils a T-spin slot"


@pytest.mark.parametrize("notes", [b"", NO_ROWS_WAIT])
def test_no_t_spin_is_asked_of_a_player_who_makes_none(notes):
    """The T covers cells, and would do best to spin for one row. Such a slot shows no skill."""
    picture = "......111.", "XXXX..X1..", "XXX...XX..", "XXXX.XXXXX"
    mistake = only_mistake(drawn(picture, "TLJSZOI") + notes)
    assert "full" in [place.spin for place in find_places(mistake.scene.position)]
    assert not mistake.verdict.better.spin
    assert not has_roof(mistake.scene.game, mistake.verdict.better.cells)


def test_an_all_clear_that_is_passed_up_is_named():
    at_once = drawn(("11........", "11........", "XXXXXXXX..", "XXXXXXXX.."), "OTJLSZI")
    assert only_mistake(at_once).verdict.reason.why.startswith("This is an all clear.")
    in_two = drawn(("11........", "11........", "XXXXXX....", "XXXXXX...."), "OOTJLSZ")
    verdict = only_mistake(in_two).verdict
    assert verdict.reason.why == "This and then the O empty the well: an all clear."
    game = tetris.init_game(tetris.run_replay(in_two).setup)
    for place in verdict.better, *verdict.then:
        put(game, place)
    assert game.locks[-1].all_clear


def test_four_rows_that_are_passed_up_are_named():
    replay = drawn(("1111......", *["XXXXXXXXX."] * 4, "XXXX.XXXXX"), "IOTJLSZ")
    assert only_mistake(replay).verdict.reason.harm == "misses four rows"


def test_a_combo_is_no_mistake_until_it_is_dropped():
    start = "rules modern; gravity none; pieces I; " + "row XXX....XXX; " * 12 + "1 drop; " * 6
    assert named_in(typed(start)) == []
    dropped = only_mistake(typed(start + "2 left; " * 3 + "3 drop"))
    assert (dropped.number, dropped.verdict.reason.harm) == (7, "drops a combo")


def test_back_to_back_that_is_broken_for_nothing_is_named():
    start = "rules modern; pieces ILOIJZS; row XXXXXXX...; " + "row XXXXXXXXX.; " * 7
    four = "1 rotate; " + "1 right; " * 4 + "1 drop; "
    mistake = only_mistake(typed(start + four + "2 right; " * 4 + "2 drop"))
    assert (mistake.number, mistake.verdict.reason.harm) == (2, "breaks back-to-back")


def test_a_double_that_is_burnt_from_four_ready_rows_is_named():
    start = "rules modern; pieces IJOILSZ; row XXXXXXX...; " + "row XXXXXXXXX.; " * 8
    four = "1 rotate; " + "1 right; " * 4 + "1 drop; "
    double = "2 rotate; " * 2 + "2 right; " * 4 + "2 drop"
    assert only_mistake(typed(start + four + double)).verdict.reason.harm == "breaks back-to-back"


def test_an_attack_that_is_only_put_off_is_no_mistake():
    start = "rules modern; pieces IOLJSZ; " + "row XXXXXXXXX.; " * 4 + "row XXXX.XXXXX; 1 hold; "
    assert named_in(typed(start + "1 left; " * 4 + "1 drop; 2 left; 2 drop")) == []


def test_rows_that_wait_make_a_clear_urgent():
    replay = drawn(("1111......", *["XXXXXXXXX."] * 3, *["XXXX.XXXXX"] * 6), "IOJLTSZ")
    assert named_in(replay + NO_ROWS_WAIT) == []
    mistake = only_mistake(replay + b"# 0 waiting 6\n")
    assert mistake.verdict.reason.why.startswith("With six rows waiting, this cancels two.")


# ---- Plans ---------------------------------------------------------------------------------------

# The S roofs the slot with an overhang that the first bag does not fill.
OPENER = "..55..4...", ".55..44..6", "113334...6", "1132222.66"
FIRED = *OPENER[:2], "1133347776", "1132222766"
WASTED = "7.........", "7755..4...", "755..44..6", *OPENER[2:]
OPENERS_PIECES = "OILZSJTJZILOTS"


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize(("picture", "named"), [(OPENER, []), (FIRED, []), (WASTED, [7])])
def test_an_opener_is_never_blamed_but_its_wasted_t_is(picture, named, mirror):
    assert named_in(drawn(picture, OPENERS_PIECES, mirror=mirror)) == named


def test_a_stack_for_a_combo_is_no_tower():
    start = "rules modern; gravity none; pieces I; "
    columns = [f"1 rotate; {'1 left; ' * steps}1 drop; " * 3 for steps in (0, 5, 4, 3, 2, 1)]
    assert named_in(typed(start + columns[0] + "2 end")) != []
    assert named_in(typed(start + "".join(columns) + "2 end")) == []


# ---- Digging -------------------------------------------------------------------------------------


@pytest.mark.parametrize("seed", SEEDS)
def test_a_buried_hole_is_named_at_that_piece(seed):
    replay = bot_game(tetris.Setup(tetris.MODERN, "dig", seed=seed), "bot6", pieces=3)
    for spoilt, number in spoil(replay, buried_holes, random.Random(seed), pieces_after=0):
        assert only_mistake(spoilt).number == number


def test_a_tower_over_the_next_hole_is_one_mistake():
    grey = "XXXXXX.XXX", ".XXXXXXXXX", "XXXXXXXX.X", "XXX.XXXXXX"
    tower = [f"{number}{number}........" for number in "332211"]
    mistake = only_mistake(drawn([*tower, *grey], "OOOTJLSZI", "dig"))
    assert (mistake.number, mistake.verdict.reason.harm) == (1, "buries a hole")
    assert mistake.crossed == [(17, 0)]
    assert "over the second hole" in mistake.verdict.reason.why


def test_a_dig_is_set_beside_what_a_bot_needs():
    setup = tetris.Setup(tetris.MODERN, "dig", seed=3, rows=("XXX.XXXXXX", "XXXXXXX.XX"))
    bots = tetris.run_replay(bot_game(setup, "bot6"))
    assert bots.state == tetris.WON
    assert search_of(bot_game(setup, "bot1", pieces=1)).par == bots.locked
    assert search_of(typed("1 drop")).par is None


# ---- The first cause -----------------------------------------------------------------------------


def test_one_collapse_is_one_entry_and_it_is_the_slip():
    search = search_of(typed("rules modern; seed 1; " + "1 drop; " * 20))
    assert search.end.state == tetris.OVER
    assert search.mistakes == [search.first_cause]
    assert search.first_cause.number <= 3


def test_a_game_that_was_not_lost_has_no_first_cause():
    search = search_of(typed("rules modern; seed 1; " + "1 drop; " * 5))
    assert search.mistakes
    assert search.first_cause is None


def test_at_most_five_are_named_with_the_costliest_first_and_the_first_cause_among_them():
    search = search_of(bot_game(tetris.Setup(tetris.CLASSIC, seed=0), "bot1"))
    costs = [mistake.cost for mistake in search.mistakes]
    assert len(costs) == 5
    assert costs == sorted(costs, reverse=True)
    assert search.first_cause in search.mistakes


# ---- A second try --------------------------------------------------------------------------------


def retry(mistake, place):
    return finish(judge_retry(mistake.scene, place, mistake.verdict))


def test_a_second_try_passes_in_any_good_place_but_not_in_the_old_one():
    mistake = only_mistake(typed("pieces O; row XXXXX.....; row XXXXX.....; 1 drop"))
    for column in 5, 8:
        square = Place("O", ((18, column), (18, column + 1), (19, column), (19, column + 1)))
        assert retry(mistake, square) is None
    assert retry(mistake, mistake.yours) == mistake.verdict


def test_no_second_try_passes_with_the_fault_that_was_named():
    keys = ["right", "right", "drop", "left", "drop", "rotate", "right", "right", "drop"]
    mistake = only_mistake(typed("rules modern; mode sprint; seed 6; 1 " + "; 1 ".join(keys)))
    game = mistake.scene.game
    places = [
        place for place in find_places(mistake.scene.position) if foresee(game, place).covered
    ]
    assert mistake.number == 3
    assert len(places) > 10
    assert all(retry(mistake, place).reason.harm.startswith("covers") for place in places)


def test_a_second_try_that_ends_the_game_does_not_pass():
    mistake = only_mistake(drawn(["....X....."] * 15 + ["1111X.....", *["X...X....."] * 3], "I"))
    upright = Place("I", tuple((row, 4) for row in range(-3, 1)))
    assert retry(mistake, upright).reason.harm == "ends the game"
