"""What must hold in any game. The examples are seeded, so each run tries the same ones."""

import copy
import re
from pathlib import Path

import pytest

import tetris
from helpers import replay
from player import Player

pytest.importorskip("hypothesis", reason="run python tests/run.py, which installs hypothesis")
pyte = pytest.importorskip("pyte")

from hypothesis import HealthCheck, given, settings  # noqa: E402
from hypothesis import strategies as st  # noqa: E402

pytestmark = pytest.mark.slow
seeded = settings(
    max_examples=40, derandomize=True, database=None, deadline=None,
    suppress_health_check=list(HealthCheck),
)  # fmt: skip
every_rule_set = pytest.mark.parametrize("rules", tetris.RULES.values(), ids=tetris.RULES)


@st.composite
def games(draw, rules):
    """A setup in a well that is small enough for clears and endings, and its events."""
    chance = draw(st.randoms(use_true_random=True))
    width, height = draw(st.integers(4, 7)), draw(st.integers(4, 14))
    gaps = [chance.randrange(width - 1) for _ in range(chance.randrange(height - 2))]
    rows = tuple("X" * gap + ".." + "X" * (width - gap - 2) for gap in gaps)
    mode, level = draw(st.sampled_from([*tetris.MODES])), draw(st.sampled_from([1, 1, 8, 15, 99]))
    setup = tetris.Setup(rules, mode, level, (width, height), seed=chance.randrange(99), rows=rows)
    time, events = 0, []
    for _ in range(80):
        time += chance.choice([0, 0, 0, 1, 30, 250, 499, 500])
        events.append((time, chance.choice([*tetris.ACTIONS, "left", "right", "rotate", "down"])))
    return setup, events


def facts(game):
    passing = "random", "new_locks"  # One cannot be compared, and the other is of the last call.
    return {name: value for name, value in vars(game).items() if name not in passing}


def filled(rows):
    return sum(len(row) - row.count(".") for row in rows)


@every_rule_set
@seeded
@given(st.data())
def test_the_block_fits_cells_are_conserved_and_the_score_never_falls(rules, data):
    setup, events = data.draw(games(rules))
    game = tetris.init_game(setup)
    cells = filled(game.board.values())
    for event in events:
        score = game.score
        tetris.play(game, *event)
        assert game.score >= score
        added = 4 * game.locked - game.width * game.lines
        assert filled(game.board.values()) == cells + added
        for row, column in tetris.block_cells(game) if game.state == "running" else []:
            assert 0 <= column < game.width and row < game.height and game.board[row][column] == "."


@every_rule_set
@seeded
@given(st.data())
def test_a_recorded_game_replays_to_the_same_state(rules, data):
    setup, events = data.draw(games(rules))
    player, now = Player(game=tetris.format_setup(setup).partition("\n")[2]), 0
    keys = {meaning: name for name, meaning in player.page.keys.items()}
    for time, action in events:
        if player.game.state == "running":
            player.do(time - now + 0.07, keys.get(action, "f"))
        now = time
    player.quit()
    assert facts(tetris.run_replay(bytes(player.kept.replay))) == facts(player.game)


@every_rule_set
@settings(seeded, max_examples=15)
@given(st.data())
def test_time_gives_the_same_result_in_one_step_or_in_many(rules, data):
    setup, events = data.draw(games(rules))
    leaping, creeping = tetris.init_game(setup), tetris.init_game(setup)
    for time, action in events:
        for moment in range(creeping.time, time):
            tetris.play(creeping, moment)
        tetris.play(creeping, time, action)
        tetris.play(leaping, time, action)
        assert facts(leaping) == facts(creeping)


@every_rule_set
@seeded
@given(st.data())
def test_the_ghost_is_where_moving_down_stops(rules, data):
    setup, events = data.draw(games(rules))
    game = tetris.init_game(setup)
    for event in events:
        tetris.play(game, *event)
        trial = copy.copy(game)
        while tetris.move_block(trial, 1, 0):
            pass
        assert game.state != "running" or trial.row == game.row + tetris.drop_distance(game)


def screen_after(texts):
    screen = pyte.Screen(80, 24)
    pyte.Stream(screen).feed("".join(texts))
    return [[screen.buffer[row][column] for column in range(80)] for row in range(24)]


@every_rule_set
@settings(seeded, max_examples=8)
@given(st.data(), st.randoms(use_true_random=True))
def test_frames_one_after_another_equal_one_full_repaint(rules, data, chance):
    setup, events = data.draw(games(rules))
    game, shown, texts = tetris.init_game(setup), None, []
    for event in events[: chance.randrange(1, 40)]:
        tetris.play(game, *event)
        switches = [chance.random() < 0.7 for _ in range(4)]
        notes = tuple(chance.sample(["> one", "two: 2", "x" * 40, ""], 2))
        view = tetris.View((80, 24), *switches, chance.choice(["", "paused"]), notes)
        frame = tetris.draw_game(game, view)
        texts.append(tetris.frame_difference(shown, frame))
        shown = frame
    assert screen_after(texts) == screen_after([tetris.frame_difference(None, shown)])


WORDS = [*tetris.SETUP_FLAGS, *tetris.RULES, *tetris.ACTIONS, "row", "0", "7", "4x4", "I", "X..."]
LINES = st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=3).map(" ".join)


@settings(seeded, max_examples=600)
@given(st.binary() | st.lists(LINES, max_size=5).map("; ".join).map(replay))
def test_the_parser_answers_anything_with_a_game_or_a_clean_refusal(data):
    try:
        assert tetris.run_replay(data, "a.txt").state in ("running", "over", "won")
    except tetris.BadInput as error:
        assert re.fullmatch(r"a\.txt: line [1-9]\d*: [ -~]+", str(error))


SEQUENCES = [b"a", b"\x1b[D", b"\x1bOA", b"\x1b[97;1:3u", b"\x1b[200~q\x1b[201~", b"\x1b[[B"]
SEQUENCES += [b"\x1b]4;q\x07", b"\x1bP>|q\x1b\\", b"\x1b[15~", b"\xd0\xb9", b"\x1b[Mqqq", b"\x1bq"]


@settings(seeded, max_examples=300)
@given(st.lists(st.sampled_from(SEQUENCES)).map(b"".join) | st.binary(), st.integers(1, 7))
def test_keys_decode_alike_however_the_reads_are_split(data, size):
    keys, rest = [], b""
    for start in range(0, len(data), size):
        more, rest = tetris.decode_terminal(rest + data[start : start + size])
        keys += more
    assert tuple(keys) == tetris.decode_terminal(data)[0]


@every_rule_set
@seeded
@given(st.data())
def test_any_game_undone_and_played_on_equals_its_own_replay_from_the_file(rules, data):
    setup, events = data.draw(games(rules))
    lines = [tetris.format_event(*event) for event in events]
    Path("a.txt").write_text(tetris.format_setup(setup) + "".join(lines))
    player = Player("--resume a.txt --bind space=drop")
    moves = st.sampled_from(["left", "right", "up", "down", "c", "space", "space", 40, 600, 3000])
    for _ in range(2):
        locked, times = player.game.locked, data.draw(st.integers(1, 4))
        assert player.do(*["f", "u"] * times).game.locked == max(0, locked - times)
        player.do(*data.draw(st.lists(moves, max_size=12)))
    player.quit()
    if player.kept.path:
        assert facts(tetris.run_replay(Path(player.kept.path).read_bytes())) == facts(player.game)
    assert player.kept.path or not player.game.locked
