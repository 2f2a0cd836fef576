"""Taking pieces back, playing on from the viewer, trying again, and racing one's best."""

from pathlib import Path

import pytest

import tetris
from consoles.evidence import kept_files, score_entries
from helpers import ROOT, actions_in, played, replay
from player import Player
from tetris_bots import lesson_bot as bot

LOSE = ["space"] * 20


def undo(player, times=1):
    return player.do(*["u", 1000] * times)


def files(home):
    """List each kept game's folder, and whether it is a copy."""
    return sorted((path.parent.name, "-copy" in path.name) for path in kept_files(home))


def resumed(text, flags=""):
    Path("a.txt").write_bytes(replay(text))
    return Player(f"--resume a.txt {flags}")


def state(game):
    return tetris.summarize(game), game.queue.copy(), game.may_hold


@pytest.mark.parametrize("mode", tetris.MODES)
@pytest.mark.parametrize("rules", tetris.RULES)
def test_each_u_goes_back_to_just_after_the_lock_before(rules, mode):
    player = Player(f"--rules {rules} --mode {mode} --seed 2 --bind space=drop")
    moments = [state(player.game)]
    for keys in ["left"] * 4, ["right"] * 4, ["c"]:
        moments.append(state(player.do(*keys, 250, "f", "space").game))
    player.do("c", "left", 300)
    for moment in reversed(moments[:-1]):
        assert state(undo(player).game) == moment
        assert "READY" in player.text and "PRACTICE" in player.text
    assert state(undo(player).game) == moments[0]


def test_the_clock_waits_for_the_next_move_and_goes_on_from_that_lock():
    player = undo(Player().do(700, "space", 900, "space")).do(5000)
    assert player.do("left", 200, "right").events == ["700 drop", "700 left", "900 right"]


def test_before_the_first_lock_u_changes_nothing(home):
    player = Player().type("left u")
    assert player.actions == ["left"] and "PRACTICE" not in player.text and files(home) == []


def test_a_players_own_u_wins_and_undo_can_have_another_key():
    player = Player("--bind u=left --bind backspace=undo").type("space u")
    assert player.actions == ["drop", "left"] and player.do("backspace").game.locked == 0


def test_eleven_undos_leave_two_files_and_two_records_and_continue_offers_the_copy(home):
    player = Player("--size 10x60 --record a.txt", window=(80, 70)).do(*["space"] * 13)
    undo(player, 11).do("left").quit()
    assert files(home) == [("restarted", False), ("unfinished", True)]
    assert sorted(Path().glob("*.txt")) == [Path("a-2.txt"), Path("a.txt")]
    assert actions_in("a.txt") == actions_in(*home.glob("games/restarted/*")) == ["drop"] * 13
    assert actions_in("a-2.txt") == actions_in(player.kept.path) == ["drop", "drop", "left"]
    again = Player(window=(80, 70)).type("m enter")
    assert state(again.game) == state(player.game) and "PRACTICE" in again.text


def test_on_the_results_the_game_stays_ranked_and_its_copy_never_ranks(home):
    player = Player().do(*LOSE)
    locked, [original] = player.game.locked, kept_files(home)
    before = original.read_bytes()
    assert undo(player).game.locked == locked - 1
    assert "unranked: it is practice" in player.do(*LOSE).listed
    assert files(home) == [("finished", False), ("finished", True)]
    assert player.do(500).choose("Take back").game.state == "running"
    assert files(home) == [("finished", False), ("playing", True)]
    assert len(score_entries(home)) == 1 and original.read_bytes() == before


def test_a_copy_that_is_taken_back_to_its_start_can_still_be_resumed():
    Player("--rules tiny").do("space").quit()
    player = undo(Player("--seed 8").type("space f space"), 2)
    assert "Continue classic" in player.do("m").words and "--resume" in player.quit()
    game = Player("--resume").game
    assert (game.setup.seed, game.locked) == (8, 0)


@pytest.mark.parametrize(
    "events, kept",
    [
        ("70000 left", ["60000 end"]),  # The pieces take 18, 16, 14, 12 and 10 seconds.
        ("5 drop; 5 left; 5 drop; 5 right; 5 drop; 5 left", ["5 drop", "5 left", "5 drop"]),
        ("18000 drop", ["18000 end"]),  # It locks by itself, and then the next is dropped.
        ("0 drop; 1 drop; 1 garbage 4; 3 drop", ["0 drop", "1 drop", "1 garbage 4"]),
    ],
)
def test_the_copy_keeps_the_events_through_the_one_that_caused_the_lock(events, kept):
    game = played(f"pieces O; {events}")
    player = undo(resumed(f"pieces O; {events}"))
    assert player.events == kept and player.game.locked == game.locked - 1


def test_where_pieces_lock_by_themselves_within_a_millisecond_undo_still_goes_back(monkeypatch):
    quick = tetris.CLASSIC._replace(name="quick", fall_time=lambda level: 0.01)
    monkeypatch.setitem(tetris.RULES, "quick", quick)
    assert "READY" in undo(Player("--rules quick").do(100)).text


@pytest.mark.parametrize("puzzle", sorted(ROOT.glob("classroom/puzzles/*")), ids=lambda it: it.stem)
def test_in_a_puzzle_a_wrong_piece_is_taken_back(puzzle, home):
    player = Player(lambda: tetris.start({"resume": str(puzzle)}))
    start = state(tetris.run_replay(puzzle.read_bytes()))
    assert state(undo(player.do(*["left"] * 5, "space")).game) == start and len(files(home)) == 1


@pytest.mark.parametrize("repeat", ["u", "u repeat"])
def test_a_held_u_takes_back_one_piece(repeat):
    first = "u press" if " " in repeat else "u"
    assert Player().do(*["space"] * 5, first, 400, *[repeat, 33] * 40, 300).game.locked == 4


# ---- From the viewer, and from the list of games -------------------------------------------------


@pytest.mark.parametrize(
    "keys, events",
    [
        ([1500], ["0 drop", "0 left", "1500 end"]),
        (["p", "r", "right"], ["0 drop"]),
        ([9000], ["0 drop", "0 left", "2000 drop"]),
    ],
)
def test_enter_plays_on_from_the_moment_that_is_showing(home, keys, events):
    Path("a.txt").write_bytes(data := replay("rules modern; 0 drop; 0 left; 2000 drop"))
    player = Player("--replay a.txt").do(*keys)
    showing = state(player.game)
    assert state(player.do("enter", 3000).game) == showing and player.events == events
    assert "PRACTICE" in player.text and "READY" in player.text
    assert state(player.type("right space r").game) == showing
    assert Path("a.txt").read_bytes() == data and all(copy for _, copy in files(home))


def test_after_the_end_of_a_game_enter_plays_on_from_before_its_last_piece():
    player = Player("--pieces O").do(*LOSE, 500).choose("Watch").do(1000, "enter")
    assert player.game.locked == 8 and "READY" in player.text


def test_a_program_that_is_being_watched_can_be_taken_over():
    events = [(50, "drop"), (20, "left"), (60, "drop")]  # An earlier time counts as now.
    player = Player(lambda: tetris.watch(tetris.Setup(), events)).do(100, "enter")
    assert state(tetris.run_replay(Path(player.kept.path).read_bytes())) == state(player.game)


def test_a_kept_game_shows_its_results_again(home):
    first = Player("--rules modern --seed 4").do("left", 700, *LOSE).listed
    player = Player().do("m").choose("Games").do("enter").choose("Results")
    assert first[first.index("Score") : first.index("Seed")] in player.listed
    assert "Your record" in player.listed and "New record" in first
    assert "PRACTICE" in undo(player).text and len(files(home)) == 2


def test_an_unfinished_game_has_results_too_where_u_does_as_in_play(home):
    player = Player().type("space m").choose("Games").do("enter").choose("Results")
    assert "UNFINISHED" in player.listed and "record" not in player.listed
    assert "PRACTICE" in undo(player).text and files(home) == [("restarted", False)]


# ---- The same challenge again --------------------------------------------------------------------


def test_after_same_pieces_again_r_deals_them_again_even_after_an_undo(home):
    player = Player(game="seed 1000000000").do(*LOSE, 500).choose("Same pieces")
    assert player.type("space r").game.setup.seed == 1000000000
    assert undo(player.type("space f space"), 2).do("r").game.setup.seed == 1000000000
    assert "PRACTICE" not in player.text and not list(home.glob("games/unfinished/*"))


@pytest.mark.parametrize("again", [["r"], [*LOSE, "r"], [*LOSE, 500, "enter"]], ids=range(3))
def test_a_position_that_a_file_built_from_events_comes_back(again):
    player = resumed(text := "seed 7; 0 left; 0 drop; 400 right").type("p space").do(*again, 2000)
    assert state(player.game) == state(played(text)) and "PRACTICE" in player.text


def test_after_a_file_of_a_whole_game_r_plays_its_pieces_from_the_start():
    game = resumed("seed 7" + "; 0 drop" * 20).do("r").game
    assert (game.setup.seed, game.locked) == (7, 0)


# ---- Ahead and behind ----------------------------------------------------------------------------


def race(player, pace, pieces):
    """Have the bot place pieces, with so many milliseconds before each."""
    keys = {"rotate": "up", "rotate-back": "z", "drop": "space"}
    while player.game.state == "running" and player.game.locked < pieces:
        player.do("f", pace)
        player.do(*[keys.get(action, action) for action in bot.plan(player.game, bot.rate)])
        yield player


@pytest.mark.parametrize("mode, step", [("sprint", 10), ("dig", 1)])
@pytest.mark.parametrize("pace, word", [(100, "Ahead"), (300, "Behind")])
def test_a_race_shows_its_lead_at_each_ten_lines_or_grey_row(home, mode, step, pace, word):
    flags = f"--rules modern --mode {mode} --seed 1"
    *_, best = race(Player(flags), 200, pieces=999)
    assert "FINISHED" in best.text
    player, wanted = Player(flags).do(100), ""
    left = tetris.rows_left(player.game)
    for _ in race(player, pace, pieces=best.game.locked - 1):
        before, left = left, tetris.rows_left(player.game)
        if (before - 1) // step != (left - 1) // step:
            wanted = f"{word} {(player.game.locked - 1) / 10:.2f}"  # The first waits at READY.
        assert wanted in player.text and (word in player.text) == bool(wanted)
    assert wanted
    Path(best.kept.path).unlink()
    assert not any(word in player.text for player in race(Player(flags), pace, pieces=40))


def test_a_quicker_race_is_a_record_by_the_difference_and_a_puzzle_is_no_race():
    flags = "--rules modern --mode dig --seed 1"
    for pace in 200, 100:
        *_, player = race(Player(flags), pace, pieces=999)
    assert f"New record, by {(player.game.locked - 1) / 10:.2f} s" in player.listed
    rows = "; row XXX....XXX" * 3
    puzzle = resumed(f"rules modern; mode dig; pieces I{rows}").do(100, "space")
    assert puzzle.game.lines == 1 and "Ahead" not in puzzle.text
