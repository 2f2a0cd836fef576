"""Which of a key's arrivals count, on consoles that report releases and on those that do not."""

import pytest

import tetris
from player import Player

ROOMY = "rules modern; size 40x100; pieces T"


def perform(*script, flags="", game=ROOMY):
    return Player(flags, game, window=(200, 110)).do(*script)


def events(*script, **options):
    return ", ".join(perform(*script, **options).events)


def held(key, delay=500, gap=33, time=2000):
    """Give what a terminal with no releases sends for a held key, and then silence."""
    return [key, delay, *[key, gap] * ((time - delay) // gap), 300]


usual_repeats = pytest.mark.parametrize(
    "delay, gap", [(250, 30), (250, 90), (400, 40), (500, 33), (660, 30), (660, 90)]
)

# ---- With no releases ----------------------------------------------------------------------------


@usual_repeats
def test_a_held_space_drops_one_piece(delay, gap):
    assert events(*held("space", delay, gap)) == "0 drop"


@usual_repeats
def test_a_held_p_pauses_once(delay, gap):
    for time in (2000, 2000 + gap):
        assert "PAUSED" in perform(*held("p", delay, gap, time)).text


@pytest.mark.parametrize("time", [1500, 1533])
@pytest.mark.parametrize("key, sign", [("tab", "Debug"), ("m", "New game"), ("?", "Move left")])
def test_so_does_every_command(key, sign, time):
    assert sign in perform(*held(key, time=time)).text


def test_a_held_r_restarts_once_and_a_held_esc_goes_back_once(home):
    player = perform("space", "r")
    first = player.game
    assert player.do(*held("r")[1:]).game is first
    player.type("m").choose("Settings").do(*held("esc"))
    assert "New game" in player.text and not player.app.done


@usual_repeats
def test_a_held_down_stops_at_a_lock(delay, gap):
    player = perform(*held("down", delay, gap, 3000), game="rules ascii; pieces O")
    assert player.game.locked == 1 and player.actions[-1] == "down"
    before = len(player.actions)
    assert len(player.do(700, "down").actions) == before + 1


@pytest.mark.parametrize("key, action", [("right", "right"), ("up", "rotate")])
def test_moves_and_turns_are_never_filtered_or_delayed(key, action):
    times = 0, 500, 530, 560
    wanted = ", ".join(f"{time} {action}" for time in times)
    assert events(key, 500, key, 30, key, 30, key) == wanted


def test_a_held_arrow_goes_on_through_rows_and_values():
    player = perform("m").choose("Level", key="").do(*held("right", 300, 50, 550))
    assert "< 7 >" in player.text


@pytest.mark.parametrize("gap", [160, 167, 180, 200, 250, 333, 500, 700, 1000])
def test_taps_at_up_to_six_a_second_all_count(gap):
    assert perform(*["space", gap] * 8, 100).actions == ["drop"] * 8


@pytest.mark.parametrize("before", [[], ["space", 300]])
def test_a_burst_all_counts(before):
    wanted = ["drop"] * (5 + len(before) // 2)
    assert perform(*before, ["space"] * 5, 100).actions == wanted
    assert perform(*before, *["space", 2] * 5, 100).actions == wanted


def test_only_what_could_be_a_first_repeat_waits_and_for_100_ms():
    assert events("space", 170, "space") == "0 drop, 170 drop"
    assert events("space", 900, "space") == "0 drop, 900 drop"
    assert events("space", 200, "left", 200, "space") == "0 drop, 200 left, 400 drop"
    assert events("space", 400, "space", 99) == "0 drop"
    assert events("space", 400, "space", 500) == "0 drop, 500 drop"


def test_another_key_plays_the_one_that_waits_first():
    assert events("space", 400, "space", 20, "left") == "0 drop, 420 drop, 420 left"


def test_a_fresh_press_after_a_hold_counts():
    assert perform(*held("space"), "space", 100).actions == ["drop", "drop"]


@pytest.mark.parametrize("key", ["space", "space press"])
@pytest.mark.parametrize("late, locked", [(10, 1), (140, 1), (160, 2)])
def test_a_drop_just_after_a_block_locked_by_itself_is_ignored(key, late, locked):
    player = perform(*["down"] * 17, 1000 + late, key, game="pieces O")
    assert player.game.locked == locked


def test_a_drop_just_after_a_drop_is_not():
    assert perform("space", 10, "left", "space").game.locked == 2


# ---- With releases -------------------------------------------------------------------------------


def test_a_held_move_repeats_after_170_ms_and_then_every_40():
    assert events("left press", 260, "left release", 500) == "0 left, 170 left, 210 left, 250 left"


def test_the_timings_can_be_chosen():
    assert events("right press", 65, flags="--das 50 --arr 10") == "0 right, 50 right, 60 right"
    assert events("down press", 150, flags="--soft-drop 70") == "0 down, 70 down, 140 down"


@pytest.mark.parametrize("flags", ["--arr 0", "--arr 40"])
def test_a_key_held_against_the_wall_writes_nothing_and_wakes_nobody(flags):
    player = perform("left press", 5000, flags=flags, game="pieces O")
    assert player.actions == ["left"] * 4 and player.wakes < 12


def test_nor_does_the_terminals_own_repeat():
    assert len(perform(*held("left"), game="pieces O").actions) == 4


@pytest.mark.parametrize("key", ["down", "down press"])
@pytest.mark.parametrize("rules", ["modern", "ascii"])
def test_a_soft_drop_of_0_goes_to_the_floor_and_does_not_lock(rules, key):
    game = perform(key, 50, flags="--soft-drop 0", game=f"rules {rules}; pieces O").game
    assert (tetris.drop_distance(game), game.locked) == (0, 0)


def test_a_held_move_goes_on_through_a_turn_and_into_the_next_piece():
    done = events("left press", 180, "up press", "up release", "space press", 40)
    assert done == "0 left, 170 left, 180 rotate, 180 drop, 210 left"


def test_the_later_key_wins_and_the_earlier_comes_back():
    done = events("left press", 100, "right press", 180, "right release", 180)
    assert done == "0 left, 100 right, 270 right, 450 left"
    done = events("left press", 100, "right press", 10, "left release", 165)
    assert done == "0 left, 100 right, 270 right"


@pytest.mark.parametrize("rules", ["ascii", "modern", "classic"])
def test_down_repeats_at_once_and_stops_at_a_lock_until_pressed_again(rules):
    player = perform("down press", 1100, game=f"rules {rules}; size 10x8; pieces O")
    assert player.events[:3] == ["0 down", "30 down", "60 down"] and player.game.locked == 1
    before = player.events
    assert player.do("down repeat", 200).events == before
    assert len(player.do("down release", "down press", 30).events) == len(before) + 2


@pytest.mark.parametrize(
    "key, action", [("up", "rotate"), ("z", "rotate-back"), ("space", "drop"), ("c", "hold")]
)
def test_turn_drop_and_hold_never_repeat(key, action):
    assert events(f"{key} press", 300, f"{key} repeat", 300) == f"0 {action}"


def test_a_quick_second_press_is_not_doubted():
    assert events("space press", 50, "space release", 300, "space press") == "0 drop, 350 drop"


def test_on_windows_a_repeat_just_after_the_release_drops_nothing():
    script = "space press", 500, "space repeat", 30, "space release", 5, "space", 500
    assert events(*script) == "0 drop"


@pytest.mark.parametrize("news", tetris.NEWS)
def test_a_key_whose_release_may_be_lost_is_let_go(news):
    player = perform("left press", news)
    player.page.pause(False)
    assert player.do(500).events == ["0 left"]


@pytest.mark.parametrize("between", ["p p", "m esc p", "r"])
def test_a_direction_held_through_a_pause_or_a_restart_is_live_at_once(between):
    first, *others = [f"{key} press" for key in between.split()]
    player = perform("left press", 160, first, 500 * bool(others), *others, 10)
    assert player.actions.count("left") == (2 if others else 1)


def test_a_direction_let_go_during_a_pause_is_not():
    assert events("left press", "p", "left release", 500, "p press", 500) == "0 left"


def test_pressing_again_mends_a_lost_release():
    assert events("left press", 100, "left press", 10, "left release", 500) == "0 left, 100 left"


# ---- Meanings ------------------------------------------------------------------------------------


def test_every_waiting_key_is_handled_but_none_after_quit():
    player = perform(["left", "left", "up", "q", "space"])
    assert player.actions == ["left", "left", "rotate"] and player.app.done


def test_a_in_modern_is_a_half_turn():
    player = perform("a")
    assert player.events == ["0 rotate-half"]
    assert player.game.turn == 2


def test_shift_can_hold():
    player = perform("shift press", 500, "shift repeat", "shift release", flags="--bind shift=hold")
    assert player.actions == ["hold"]


def test_a_sign_keeps_its_meaning_while_a_bound_shift_is_still_down():
    player = perform("shift press", "{", "shift release", flags="--bind shift=hold")
    assert player.actions[:3] == ["hold", "left", "left"]
    assert perform("shift press", "{").actions == []


def test_shift_is_bound_by_pressing_it_alone_and_not_on_the_way_to_a_sign():
    player = Player().do("shift press", "?", "shift release").choose("Hold")
    player.do("shift press", "<", "shift release")
    assert "> Hold < " in player.words
    player.do("enter", "shift press", "shift release")
    assert "> Hold < Shift" in player.words


def test_the_page_of_keys_says_why_shift_does_nothing_in_a_plain_terminal():
    why = "Shift cannot work here"
    assert why in Player("--bind shift=hold").do("?").words
    assert why in Player().do("?", "enter").words
    assert why not in Player("--bind shift=hold").do("? press").words


@pytest.mark.parametrize(
    "rules, key, action",
    [
        ("classic", "a", "rotate"), ("ascii", "a", "left"), ("tiny", "s", "down"),
        ("csharp", "space", "rotate"), ("csharp", "enter", "drop"), ("modern", "x", "rotate"),
    ],
)  # fmt: skip
def test_a_rule_set_has_its_own_keys(rules, key, action):
    assert perform(key, game=f"rules {rules}").actions == [action]


def test_a_key_can_be_bound_and_unbound():
    player = perform("h", "left", "space", flags="--bind h=left --bind space=none")
    assert player.actions == ["left", "left"] and "drop" not in player.text
