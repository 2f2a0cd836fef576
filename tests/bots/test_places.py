"""The places that the bots find, and the keys to them, against the plain engine."""

import copy

import pytest

import tetris
from random_wells import lock_by, modern_game, random_game
from tetris_bots.choosing.places import find_places
from tetris_bots.position import Place, finish, see
from tetris_bots.routes import ANYWHERE, DROPS, find_route, find_routes

MOVES = [tetris.ACTIONS[action] for action in ("left", "right", "rotate", "rotate-back")]
MOVES.append(lambda game: tetris.move_block(game, 1, 0))
SLOT = "XXXX...... XXX...XXXX XXXX.XXXXX"
SPIN = Place("T", ((18, 3), (18, 4), (18, 5), (19, 4)), tetris.FULL_SPIN)


def places_by_trying(game):
    """Try every move in every state of the block, and note wherever it rests."""
    pending, seen, places = [game], set(), set()
    while pending:
        game = pending.pop()
        state = game.turn, game.row, game.column, tetris.find_spin(game)
        if state not in seen:
            seen.add(state)
            if not tetris.drop_distance(game):
                places.add(Place(game.piece, tuple(tetris.block_cells(game)), state[-1]))
            for move in MOVES:
                pending.append(copy.copy(game))
                move(pending[-1])
    return places


@pytest.mark.parametrize("rules", tetris.OUR_RULES, ids=lambda rules: rules.name)
def test_the_places_are_all_that_the_engine_allows(rules):
    for seed in range(14):
        game = random_game(seed, rules)
        found = find_places(see(game)._replace(may_hold=False))
        assert sorted(found) == sorted(places_by_trying(game))


def test_so_are_the_spins_of_a_t():
    spins = set()
    for seed in range(100, 130):
        game = random_game(seed, pieces="T")
        found = find_places(see(game))
        assert sorted(found) == sorted(places_by_trying(game))
        spins.update(place.spin for place in found)
    assert spins == {"", tetris.MINI_SPIN, tetris.FULL_SPIN}


@pytest.mark.parametrize("rules", tetris.OUR_RULES, ids=lambda rules: rules.name)
def test_with_no_gravity_there_is_a_route_to_every_place(rules):
    for seed in range(4):
        game = random_game(seed, rules, gravity=tetris.NO_GRAVITY)
        routes = find_routes(game, 100, 50, reach=ANYWHERE)
        assert sorted(route.place for route in routes) == sorted(find_places(see(game)))


@pytest.mark.parametrize("gravity", [1000, 70, 1])
@pytest.mark.parametrize("rules", tetris.OUR_RULES, ids=lambda rules: rules.name)
def test_every_route_ends_in_its_place_under_gravity(rules, gravity):
    for seed in range(3):
        game = random_game(seed, rules, gravity=gravity)
        for place, keys in find_routes(game, 100, 40):
            lock = lock_by(game, keys)
            assert (lock.piece, lock.cells, lock.spin) == place[:3]


def test_gravity_puts_far_places_out_of_reach():
    def columns(gravity):
        game = modern_game("..X....X.. " * 6, "O", gravity=gravity)
        return {column for route in find_routes(game, 100, 40) for _, column in route.place.cells}

    assert columns(1000) == set(range(10))
    assert columns(1) == {3, 4, 5, 6}


def test_looking_for_routes_leaves_the_game_and_its_deal_alone():
    game = tetris.init_game(tetris.Setup(tetris.MODERN, seed=5))
    twin = tetris.copy_game(game)
    assert {route.place.hold for route in find_routes(game, 5000, 40)} == {False, True}
    assert game.random.getstate() == twin.random.getstate()
    assert vars(game) | {"random": None} == vars(twin) | {"random": None}


def test_a_spin_takes_a_soft_drop_which_is_sent_at_once():
    game = modern_game(SLOT, "T")
    assert SPIN not in [route.place for route in find_routes(game, 100, 40, reach=DROPS)]
    route = finish(find_route(game, [SPIN], 100, 40))
    assert lock_by(game, route.keys).spin == tetris.FULL_SPIN
    assert len({time for time, action in route.keys if action == "down"}) == 1


def test_the_first_place_that_keys_reach_is_played_and_its_spin_is_a_wish():
    game = modern_game(SLOT, "T")
    in_the_air = Place("T", ((5, 3), (5, 4), (5, 5), (6, 4)))
    assert finish(find_route(game, [in_the_air, SPIN._replace(spin="")], 100, 40)).place == SPIN
    assert finish(find_route(game, [in_the_air], 100, 40)) is None


def test_a_tuck_half_way_down_is_found():
    game = modern_game("XXXX..XXXX XX....XXXX XX....XXXX XXXX..XXXX XXXX..XXXX", "O")
    cave = Place("O", ((16, 2), (16, 3), (17, 2), (17, 3)))
    assert lock_by(game, finish(find_route(game, [cave], 100, 20)).keys).cells == cave.cells


def test_a_block_that_garbage_has_lifted_above_its_spawn_still_has_routes():
    game = modern_game("...XXXX... " * 19, "O")
    for _ in range(3):
        tetris.play(game, 0, "garbage 0")
    assert find_places(see(game)) == []
    in_the_corner = Place("O", ((15, 8), (15, 9), (16, 8), (16, 9)))
    assert finish(find_route(game, [in_the_corner], 100, 40)).place == in_the_corner
