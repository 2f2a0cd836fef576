"""The frames for the likely keys are drawn before they come, and only a true one is ever shown."""

import copy
import random

import pytest

import tetris
from player import Player

KEYS = ["left", "right", "up", "z", "down", "space", "c", "g", "tab", "p"]


@pytest.fixture
def ahead(monkeypatch):
    """Each frame that went out ahead of a move, with the frame that the move really led to."""
    pairs, answer, played = [], tetris.Display.answer, tetris.PlayPage.played

    def note_answer(display, meaning):
        before = display.shown
        answer(display, meaning)
        if display.shown is not before:
            pairs.append([display.shown])

    def note_played(page, action):
        played(page, action)
        if action != "end" and pairs and len(pairs[-1]) == 1:
            pairs[-1].append(page.draw())

    monkeypatch.setattr(tetris.Display, "answer", note_answer)
    monkeypatch.setattr(tetris.PlayPage, "played", note_played)
    return pairs


@pytest.mark.parametrize("key", ["left", "right", "up", "z", "left press"])
@pytest.mark.parametrize("rules", ["classic", "modern"])
def test_a_moves_frame_is_written_before_it_is_played_and_only_once(rules, key):
    player, seen = Player(f"--rules {rules} --pieces T"), []
    before = tetris.block_cells(player.game)
    player.write = lambda text: text and seen.append(tetris.block_cells(player.game))
    player.do(key)
    assert seen == [before, before]  # The whole screen, and then the move.
    assert tetris.block_cells(player.game) != before


@pytest.mark.parametrize("mode", ["marathon", "ultra"])
@pytest.mark.parametrize("rules", tetris.RULES)
@pytest.mark.parametrize("kinds", [[""], ["press", "press", "repeat", "release", ""]], ids=len)
def test_whatever_is_shown_ahead_is_what_the_move_then_leads_to(ahead, rules, mode, kinds):
    chance, script = random.Random(rules + mode), []
    for _ in range(150):
        key = chance.choice(KEYS[: chance.choice([4, 4, len(KEYS)])])
        for _ in range(chance.choice([1, 1, 2, 4])):
            script += [chance.choice([1, 30, 30, 200, 250]), f"{key} {chance.choice(kinds)}"]
        script += [1, "p"] if key == "p" else []
    for start in range(0, len(script), 100):
        Player(f"--rules {rules} --mode {mode} --level 5 --seed 1").do(*script[start : start + 100])
    assert len(ahead) > 20
    assert all(pair == [pair[0], pair[0]] for pair in ahead)


def test_a_key_that_comes_with_a_fall_is_not_shown_ahead(ahead):
    player = Player("--pieces T")
    read_keys = player.read_keys

    def read_late(until):
        player.now += 1000 * bool(player.script)
        return read_keys(until)

    player.read_keys = read_late
    player.do("left")
    assert ahead == [] and (player.game.row, player.actions) == (1, ["left"])


@pytest.mark.parametrize("rules", tetris.RULES)
def test_drawing_ahead_changes_nothing(rules):
    player = Player(f"--rules {rules} --pieces T").do(*["down"] * 3)
    before = copy.deepcopy(vars(player.game) | {"random": None})
    assert [*player.page.foresee()] == ["left", "right", "rotate", "rotate-back"]
    assert vars(player.game) | {"random": None} == before


@pytest.mark.parametrize("flags, keys", [("--mode sprint", ""), ("", "p"), ("", "m")])
def test_nothing_is_drawn_ahead_unless_the_game_is_running(flags, keys):
    assert Player(flags).type(keys).page.foresee() == {}


def test_nothing_is_drawn_ahead_while_the_block_falls_fast(ahead):
    player = Player("--rules modern --level 14 --pieces T").do("left")
    assert ahead == [] and player.actions == ["left"]


def test_a_program_that_wraps_an_action_hears_only_of_real_moves(monkeypatch):
    heard, left = [], tetris.ACTIONS["left"]
    monkeypatch.setitem(tetris.ACTIONS, "left", lambda game: heard.append(left(game)))
    Player().do(3000, "right", "left", 3000)
    assert heard == [True]
