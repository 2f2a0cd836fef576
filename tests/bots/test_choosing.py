"""What the search chooses, and what it knows."""

import json

import pytest

import tetris
from random_wells import modern_game, random_game
from tetris_bots.attack import rows_sent
from tetris_bots.choosing.places import find_places
from tetris_bots.choosing.search import Effort, Search, rank, rate
from tetris_bots.choosing.weights import ATTACK, DIG, SCORING, SPRINT, STEADY
from tetris_bots.levels import LEVELS, choose
from tetris_bots.position import Place, finish, read_place, read_position, see
from tetris_bots.routes import find_route

EFFORT = Effort(beam=6, previews=3)
COUNTING = STEADY._replace(clear=(0,), spin=(0,), mini=0, sent=1)  # It earns only the rows sent.


def best(position, weights=ATTACK, effort=EFFORT):
    return finish(rank(position, weights, effort))[0].place


def put(game, place):
    """Play a place by real keys, and give its lock."""
    for time, action in finish(find_route(game, [place], game.time, 0)).keys:
        tetris.play(game, time, action)
    tetris.play(game, game.time, "drop")
    return game.locks[-1]


def rows_cleared(game, level, waiting):
    place = finish(choose(see(game, waiting), LEVELS[level], luck=0))[0]
    return put(tetris.copy_game(game), place).rows


@pytest.mark.parametrize("level", ["bot4", "bot5", "bot6", "bot7"])
def test_a_bot_stacks_on_in_peace_but_clears_when_rows_wait(level):
    game = modern_game("XXXXXXXXX. " * 4, "JLILJI")
    game.may_hold = False
    game.back_to_back = True
    assert rows_cleared(game, level, waiting=0) == 0
    assert rows_cleared(game, level, waiting=17) > 0


@pytest.mark.parametrize("rows, sent", [(2, 1), (3, 2), (4, 4)])
@pytest.mark.parametrize("waiting", [4, 9, 14])
def test_a_bot_knows_that_a_clear_cancels_as_many_waiting_rows_as_it_sends(rows, sent, waiting):
    game = modern_game("X......... " + "XXXXXXXXX. " * rows, "IOOOOO")
    upright = Place("I", ((16, 9), (17, 9), (18, 9), (19, 9)))
    afraid = STEADY._replace(height=100, danger=0)  # So that each row that is left costs 100.
    glance = Effort(beam=1, previews=0)
    in_peace = finish(rate(see(game), upright, afraid, glance))
    under_attack = finish(rate(see(game, waiting), upright, afraid, glance))
    assert in_peace - under_attack == 100 * (waiting - sent)


def test_a_first_hold_uses_up_a_preview():
    position = see(modern_game("", "SOIJLZ"))
    held_first = next(place for place in find_places(position) if place.hold)
    search = Search(position, ATTACK, Effort(beam=50))
    finish(search.begin([held_first], [0]))
    assert search.futures[0].turn == ("O", "S", "IJLZ")
    finish(search.deepen())
    assert {future.turn for future in search.futures} == {("I", "S", "JLZ"), ("S", "I", "JLZ")}


def test_so_does_a_first_hold_that_is_only_planned():
    position = see(modern_game("", "SOIJLZ"))
    search = Search(position, ATTACK, Effort(beam=50))
    finish(search.begin([find_places(position)[0]], [0]))
    finish(search.deepen())
    assert {future.turn for future in search.futures} == {("O", "", "IJLZ"), ("I", "O", "JLZ")}


@pytest.mark.parametrize("pieces, holds", [
    ("SOIZZZ", [True, False]),  # The hold comes at once,
    ("OSIZZZ", [False, True]),  # or it is planned for the next piece.
])  # fmt: skip
def test_a_plan_across_the_first_hold_comes_true(pieces, holds):
    game = modern_game("..XXXXXXX. ..XXXXXXX. XXXXXXXXX. XXXXXXXXX.", pieces)
    effort = Effort(beam=30, previews=1)
    assert finish(rank(see(game), ATTACK, effort))[0].value > 10 * ATTACK.sent
    for hold in holds:
        place = best(see(game), effort=effort)
        assert place.hold == hold
        put(game, place)
    assert game.locks[-1].all_clear


@pytest.mark.parametrize("weights", [ATTACK, SCORING])
def test_a_t_is_spun_into_its_slot(weights):
    game = modern_game("XXXX...... XXX...XXXX XXXX.XXXXX", "TOOOOO")
    game.may_hold = False
    lock = put(game, best(see(game), weights))
    assert (lock.spin, lock.rows) == (tetris.FULL_SPIN, 2)


def test_a_forecast_is_what_the_engine_then_does():
    game = tetris.init_game(tetris.Setup(tetris.MODERN, "dig", seed=3))
    while game.locked < 60 and game.state == tetris.RUNNING:
        place = best(see(game), effort=Effort(beam=3, previews=2))
        search = Search(see(game), COUNTING, Effort(beam=1))
        finish(search.begin([place], [0]))
        (future,) = search.futures
        assert future.earned == rows_sent(put(game, place))
        assert future.well == Search(see(game), COUNTING, EFFORT).well
        assert (future.combo, future.back_to_back) == (game.combo, game.back_to_back)
    assert max(lock.combo for lock in game.locks) >= 3


@pytest.mark.parametrize("weights", [ATTACK, SCORING, SPRINT, DIG, STEADY])
def test_any_place_is_rated_on_the_scale_of_the_best(weights):
    position = see(modern_game("XXXXX...XX XXXXXX.XXX", "OJLSZI"))
    over_the_gap = Place("O", ((16, 5), (16, 6), (17, 5), (17, 6)))  # No finder gives it.
    worst = finish(rate(position, over_the_gap, weights, EFFORT))
    assert worst < finish(rate(position, best(position, weights), weights, EFFORT))
    glance = Effort(beam=1, previews=0)
    ranked = finish(rank(position, weights, glance))
    assert sorted(place for place, _ in ranked) == sorted(find_places(position))
    for place, value in ranked:
        assert 0 <= finish(rate(position, place, weights, glance)) - value <= 1


def test_without_tucks_no_overhang_is_planned_away():
    position = see(modern_game("XXX.......", "SI"))._replace(queue="I")
    overhang = Place("S", ((18, 4), (18, 5), (19, 3), (19, 4)))
    with_tucks = finish(rate(position, overhang, SPRINT, Effort(1, hold=False)))
    without = finish(rate(position, overhang, SPRINT, Effort(1, hold=False, tucks=False)))
    assert with_tucks - without > SPRINT.one_hole // 2


def test_a_place_that_tops_out_comes_last():
    game = modern_game("...XXXX... " * 20, "OOOOOO")
    ranked = finish(rank(see(game), ATTACK, EFFORT))
    is_in_sight = [place.cells[-1][0] >= 0 for place, _ in ranked]
    assert is_in_sight == sorted(is_in_sight, reverse=True)
    assert set(is_in_sight) == {True, False}


def test_a_question_and_its_answer_survive_json():
    position = see(random_game(1), waiting=3)
    assert read_position(json.loads(json.dumps(position))) == position
    place = best(position)
    assert read_place(json.loads(json.dumps(place))) == place


def test_a_position_shows_nothing_past_the_previews():
    assert see(modern_game("", "TSZJLOI")) == see(modern_game("", "TSZJLOT"))
