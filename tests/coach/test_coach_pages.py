"""What the coach's pages show, and what their keys do."""

import os
import re
from functools import cache

import pytest

import tetris
from coached import Coached
from made_up_games import keep_games, sloppy_sprint, tidy_game, typed
from player import Player
from tetris_coach import companion
from tetris_coach.drawing.key_names import say_moves
from tetris_coach.training.fumens import read_fumen

# An O across a step, which covers two cells; then a T that is tapped to the wall.
BLUNDER = typed(
    "rules modern; pieces OT; row XXXXX.....; row XXXXX.....; 100 drop; "
    "200 left; 300 left; 400 left; 500 drop"
)
sprint = cache(sloppy_sprint)


def files_in(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def test_a_review_begins_with_the_habit_that_cost_most_in_the_players_own_keys():
    words = Coached(sprint(), "--bind h=far-left --bind l=far-right").think().listed
    assert "Go to the wall in one press: use H and L." in words
    assert "> O left x4 18 wasted -> left wall (H)" in words
    assert "I turn, right x4 -> turn, right wall 15 wasted" in words


def test_a_player_who_holds_the_arrows_is_told_to_hold_them():
    held = "100 right; 270 right held; 310 right held; 400 drop"
    replay = typed(f"rules modern; pieces T; {held}; 500 left; 600 left; 700 left; 800 drop")
    assert "T left x3 2 wasted -> left wall (Left held)" in Coached(replay).listed


def test_a_long_hesitation_outweighs_a_wasted_press():
    replay = typed("rules modern; mode sprint; pieces I; gravity none; 1 left; 2 right; "
                   "500 drop; 1000 drop; 1500 drop; 9500 drop")  # fmt: skip
    assert "Hesitating over piece 4 cost you 7.5 s." in Coached(replay).listed


def test_waiting_for_a_held_key_to_repeat_is_named_and_is_no_hesitation():
    holds = [f"{t} left; {t + 660} left; {t + 700} left held; {t + 800} drop" for t in (100, 1000)]
    words = Coached(typed("rules modern; mode sprint; pieces I; " + "; ".join(holds))).listed
    assert "Go to the walls with [ and ]. Waiting for held keys cost you 1.4 s." in words
    assert "No hesitations" in words


def test_a_player_who_lets_pieces_fall_is_told_of_the_drop():
    replay = typed("mode sprint; pieces O; gravity 100; 0 hold; 3400 end")
    assert "Space. Bringing them down slowly cost you 3.4 s." in Coached(replay).listed


DOWN = "{0} down; " + "{1} down held; " * 15 + "{2} drop"
HEADLINES = {
    "Drop each piece with Space. Bringing them down slowly cost you 1.4 s.":
        f"mode sprint; pieces O; {DOWN.format(100, 700, 800)}; {DOWN.format(900, 1500, 1600)}",
    "You pause 1.5 s over a usual piece.":
        "mode sprint; pieces I; gravity none; 1500 drop; 3000 drop; 4500 drop",
    "Four rows at once pay best: keep a column open. 8 of your 8 lines went in smaller clears.":
        "mode ultra; size 4x20; pieces I; " + "100 drop; " * 8,
    "It began to go wrong at piece":
        "rules modern; seed 1; " + "100 drop; " * 20,
    "No key was pressed.": "rules tiny; 999999 end",
}  # fmt: skip


@pytest.mark.parametrize("headline", HEADLINES)
def test_the_first_sentence_names_what_cost_most(headline):
    assert headline in Coached(typed(HEADLINES[headline])).think().listed


def test_the_cursor_begins_on_the_line_that_the_first_sentence_is_about():
    assert "Enter drill" in Coached(sprint()).think().words
    assert "> Piece 1    O covers" in Coached(BLUNDER).think().text


def test_time_and_finesse_show_before_the_mistakes_and_keys_work_meanwhile(monkeypatch):
    monkeypatch.setattr("tetris_coach.pages.common.SLICE", 0)
    coached = Coached(sprint(slow_piece=17)).do("down")
    assert "faults in" in coached.listed
    assert "MISTAKES" in coached.listed
    assert not coached.page.review.search.is_done
    assert "Enter watch" in coached.do("up", "up").text


def test_the_meter_fills_as_the_mistakes_are_sought(monkeypatch):
    monkeypatch.setattr("tetris_coach.pages.common.SLICE", 0)
    coached = Coached(sprint(), "--no-color")
    assert "MISTAKES -----" in coached.listed
    while coached.page.review.search.progress < 0.3:
        coached.page.work()
    assert "MISTAKES #####" in coached.listed


def test_a_hesitation_opens_the_viewer_at_its_piece_from_which_nobody_plays_on(home):
    coached = Coached(sprint(slow_piece=17)).choose("Piece 17")
    assert "Pieces: 16/" in coached.words
    assert "PAUSED" in coached.words
    assert "Pieces: 16/" in coached.tap("enter").words
    assert "REVIEW" in coached.tap("esc").words
    assert not home.exists()


def test_the_pace_and_the_splits_stand_beside_those_of_the_best_game():
    [best] = keep_games([sprint(key_gap=60)])
    tetris.add_score(tetris.make_score(tetris.run_replay(best.read_bytes()), str(best)))
    ours, theirs = map(tetris.run_replay, [sprint(), sprint(key_gap=60)])
    words = Coached(sprint(), window=(120, 30)).listed
    assert f"your best, {1000 * theirs.locked / theirs.time:.2f}" in words
    assert f"{ours.time / 1000:.1f} {(ours.time - theirs.time) / 1000:+.1f}" in words


def test_the_best_game_is_compared_with_the_next_best_and_never_with_itself():
    for path, is_alone in zip(keep_games([sprint(key_gap=60), sprint()]), (True, False)):
        tetris.add_score(tetris.make_score(tetris.run_replay(path.read_bytes()), str(path)))
        words = Coached(sprint(key_gap=60)).listed
        assert "your best" not in words
        assert ("next best" not in words) == is_alone


def test_version_1_says_that_its_presses_are_not_known():
    assert "its presses are not known" in Coached(typed("100 drop", version=1)).listed


def test_a_game_with_no_lock_has_nothing_to_choose():
    coached = Coached(typed("100 left")).think().tap("down enter")
    assert "nothing to review" in coached.words


def test_a_drill_brings_the_piece_again_with_the_right_keys_until_it_is_right():
    coached = Coached(BLUNDER).think().choose("T ")
    assert "THIS WILL DO" not in coached.words
    assert "Wrong place" in coached.tap("space").words
    assert "Too many presses" in coached.tap("left left left space").words
    assert "left x3" in coached.words
    assert "THIS WILL DO" in coached.words
    assert "1 of 3" in coached.tap("[ space").words
    assert "THIS WILL DO" not in coached.words


def test_a_key_that_is_held_in_a_plain_terminal_is_one_press_in_a_drill():
    coached = Coached(BLUNDER).think().choose("T ")
    coached.do(1000, "left", 500, "left", 33, "left", 33, "left", 33, "left", 1000, "space")
    assert "1 of 1" in coached.words


def test_a_mistake_is_tried_again_with_no_gravity_and_no_answer_in_sight():
    coached = Coached(BLUNDER).think().choose("Piece 1    O covers two cells")
    before = coached.text
    assert "covers" not in before
    assert coached.do(60_000).text == before


@pytest.mark.parametrize("keys", ["space", "?"])
def test_a_miss_or_a_request_shows_the_better_place_and_why(keys):
    coached = Coached(BLUNDER).think().choose("Piece 1    O").tap(keys)
    assert "Yours covers two cells. This covers none." in coached.listed
    assert "YOURS" in coached.words
    assert "BETTER" in coached.words
    assert tetris.frame_text([row[:2] for row in coached.page.draw()]).count("><") == 2


def test_a_good_second_try_passes_and_nothing_is_kept(home):
    coached = Coached(BLUNDER).think().choose("Piece 1    O").tap("space enter ] space")
    assert "WELL PLAYED" in coached.words
    assert "REVIEW" in coached.choose("Done").words
    coached.quit()
    assert not home.exists()


def test_the_second_drill_goes_through_the_mistakes_of_recent_games_once_each(home):
    keep_games([BLUNDER, BLUNDER, BLUNDER.replace(b"XXXXX.....", b".....XXXXX")])
    before = files_in(home)
    coached = Coached().choose("Drill mistakes").think().tap("enter")
    assert "1 of 2" in coached.words
    assert "2 of 2" in coached.tap("?").choose("Next mistake").words
    assert files_in(home) == before


def test_a_newcomer_finds_a_drill_and_plain_words_on_every_other_page():
    coached = Coached()
    assert "No games yet" in coached.choose("Review a game").words
    assert "nothing to show yet" in coached.tap("esc").choose("Progress").words
    assert "Put the piece on its" in coached.tap("esc").choose("Drill finesse").think().words


def keep_scores(home, times):
    home.mkdir(exist_ok=True)
    lines = [f"tetris-score 1 modern sprint 9 40 {time} 100 2026-01-01\n" for time in times]
    (home / "scores.txt").write_text("".join(lines))


@pytest.mark.parametrize("games", [1, 30, 3000])
def test_progress_charts_any_number_of_games_in_ascii_with_no_colour(home, games):
    keep_scores(home, [90_000 - 10 * game for game in range(games)])
    coached = Coached(flags="--no-color", window=(80, 23)).choose("Progress")
    lines = coached.text.splitlines()
    assert f"your best is {tetris.format_time(90_010 - 10 * games)}" in coached.words
    assert f"{games:,} of {games:,}" in coached.words
    assert sum("*" in line for line in lines) > 1
    assert "Q quit" in lines[-1]


def test_a_race_that_is_off_the_scale_is_marked(home):
    keep_scores(home, [60_000, 900_000, 61_000, 59_000])
    text = Coached(flags="--no-color").choose("Progress").text
    assert "^^^" in text
    assert "^ is off the scale" in text


def test_progress_goes_from_one_kind_of_game_to_the_next_and_names_a_bad_file():
    keep_games([typed("rules tiny; 999999 end"), b"nonsense\n", typed("mode dig; 1 drop")])
    coached = Coached().choose("Progress").think()
    assert "classic dig" in coached.words
    assert "Finished 0 of 1" in coached.words
    assert "000001.txt: line 1: " in coached.words
    assert "tiny marathon" in coached.tap("right").words
    assert "Lines 0 - 0" in coached.words


@pytest.mark.parametrize("rules", tetris.OUR_RULES, ids=lambda rules: rules.name)
@pytest.mark.parametrize("window", [(80, 23), (50, 23), (200, 60)])
def test_every_page_fits_in_every_rule_set(rules, window):
    replay, _ = tidy_game(tetris.Setup(rules, "dig", seed=4), pieces=16, blunders=1, least=3)
    coached = Coached(replay, window=window).think()
    while "Enter try again" not in coached.words:
        coached.do("up")
    for keys, title in [("", "DIGGING"), ("enter", "better"), ("?", "BETTER")]:
        coached.tap(keys)
        frame = coached.page.draw()
        assert title in coached.words
        assert "Q quit" in coached.words
        assert len(frame) <= window[1]
        assert max(len(sum(row, ())) for row in frame) <= window[0]


def test_in_a_narrow_window_no_figure_is_cut_or_runs_into_another(home):
    keep_games([sprint()])
    keep_scores(home, [90_000] * 100)
    coached = Coached(window=(50, 23)).choose("Progress").think()
    assert "Last ten Ten before" in coached.words
    assert "Finished 10 of 10 10 of 10 " in coached.words
    assert "A bar" not in coached.words
    coached = Coached(window=(50, 23)).choose("Review a game")
    assert re.search(r"1:25.24 \d{4}-\d\d-\d\d 102 pieces", coached.words)


@pytest.mark.parametrize("turns, half", [("1 rotate-half", True), ("1 rotate; 2 rotate", False)])
def test_the_drill_asks_for_half_turns_if_the_latest_review_did(turns, half):
    keep_games([typed(f"rules modern; pieces T; {turns}; 3 drop")])
    assert Coached().choose("Drill finesse").think().page.course.half == half


def test_garbage_alone_does_not_make_a_game_a_match():
    replay = typed("rules modern; 100 drop; 100 garbage 2; 200 drop")
    assert "modern marathon" in Coached(replay).words


def test_a_window_that_is_too_small_for_a_chart_says_so():
    assert "Window too small" in Coached(BLUNDER, window=(20, 5)).words
    keep_games([BLUNDER])
    coached = Coached().choose("Progress")
    coached.window = 20, 5
    assert "Window too small" in coached.do("left").words


def test_the_game_leads_to_the_coach_and_esc_comes_back():
    player = Player("--rules modern --pieces O")
    while "GAME OVER" not in player.words:
        player.do(1000, "space")
    assert "REVIEW modern marathon" in player.do(1000).choose("Review it").words
    assert "GAME OVER" in player.do(1000, "esc").words
    assert "Drill finesse" in player.choose("Menu").choose("Coach").words
    assert "REVIEW modern marathon" in player.do("enter", 1000, "enter").words


def test_three_equal_pauses_are_no_hesitations():
    coached = Coached(typed("pieces I; gravity none; 1500 drop; 3000 drop; 4500 drop"))
    assert "No hesitations" in coached.listed
    assert "Piece 1 1.5 s" not in coached.listed
    assert "Pieces: 0/3" in coached.choose("Watch the game").words


@pytest.mark.parametrize("rules", tetris.OUR_RULES, ids=lambda rules: rules.name)
def test_no_line_of_finesse_loses_its_answer_or_its_count(rules):
    dither = "1 left; 1 rotate; 1 right; 1 rotate-back; " * 40
    ways = ["1 rotate; 1 rotate", "1 rotate-back", "1 rotate"]
    pieces = "; ".join(f"{dither}{turns}; {'1 right; ' * 9}1 left; 1 drop" for turns in ways)
    coached = Coached(typed(f"rules {rules.name}; pieces L; {pieces}"), window=(80, 23)).think()
    faults = coached.page.faults
    assert len(faults) == 3
    for _ in coached.page.rows():
        lines = coached.tap("down").listed
        for example, wasted in faults:
            assert f" {wasted}" in lines
            assert f"-> {say_moves(example.fewest)} " in re.sub(r" \(.*?\)", "", lines)


@pytest.mark.parametrize("window", [(80, 23), (80, 24)])
def test_a_drill_shows_every_key_that_it_asks_for(window):
    keep_games([typed("rules modern; pieces T; 1 rotate-half; 3 drop")])
    words = Coached(window=window).choose("Drill finesse").think().words
    for key in "Left wall: [", "Right wall: ]", "Turn back: Z", "Half turn: A", "Drop: Space":
        assert key in words
    assert "PASSED" in words


@pytest.fixture
def slow_machine(monkeypatch):
    """Every page has time for one step between two looks at the keyboard."""
    monkeypatch.setattr("tetris_coach.pages.common.SLICE", -1)
    monkeypatch.setattr("tetris_coach.pages.waiting.HEAD_START", -1)
    monkeypatch.setattr("tetris_coach.pages.menu.LONG_GAME", 100)


SLOW_PAGES = {  # What each shows at first, and in the end.
    "Review a game": ("> ...", "modern sprint 1:25.24 2026-01-01 12:00"),
    "Drill finesse": ("Playing through", "PASSED"),
    "Progress": ("Reading your games", "1:25.24"),
}


@pytest.mark.parametrize("row", SLOW_PAGES)
def test_a_page_is_drawn_and_takes_keys_before_its_work_is_done(slow_machine, row):
    keep_games([sprint()])
    at_first, in_the_end = SLOW_PAGES[row]
    coached = Coached().choose(row)
    assert at_first in coached.words
    assert "COACH" in coached.tap("esc").words
    assert in_the_end in coached.choose(row).think().words
    assert "COACH" in coached.tap("esc").words


def test_a_long_review_and_its_viewer_are_waited_for_and_esc_leaves_both(slow_machine):
    coached = Coached(sprint(slow_piece=17)[:1500].rpartition(b"\n")[0])
    assert "Playing through" in coached.words
    while "FINESSE" not in coached.words:
        coached.do(*[0] * 50)
    assert "Playing through" in coached.choose("Piece 17").words
    assert "Pieces: 16/" in coached.think().words
    assert "FINESSE" in coached.tap("esc").words
    assert coached.tap("esc").app.done


def test_a_bad_line_late_in_a_long_game_is_named(slow_machine):
    replay = typed("pieces I; 1 drop; 2 drop; 3 drop; 4 drop; 5 drop; 6 drop; 7 jump")
    with pytest.raises(tetris.BadInput, match=r"game\.txt: line 9: unknown action"):
        Coached(replay).think()
    keep_games([replay])
    coached = Coached().choose("Review a game").tap("enter").think()
    assert "line 9: unknown action" in coached.words


def test_the_results_of_a_game_get_its_faults_a_slice_at_a_time(slow_machine):
    first, *_, last = companion.result_rows(BLUNDER)
    assert first == [tetris.Row("Finesse", "...")]
    assert last == [tetris.Row("Finesse", "1 fault in 2")]
    for replay in b"nonsense", typed("1 drop", version=1):
        assert list(companion.result_rows(replay))[-1] == [tetris.Row("Finesse", "not judged")]


GAME = "games/finished/2026-02-02-120000-odd.txt"
ODD_FILES = {  # None stands for a pipe, or where there are none, a folder.
    "a game that is a pipe": (GAME, None),
    "a game of endless time": (GAME, typed(f"rules modern; gravity none; {'9' * 400} drop")),
    "a game that runs by itself": (GAME, typed("rules modern; size 4x20; pieces I; 99999999 end")),
    "a deep outcome": ("versus/2026-02-02-120000-outcome.json", b"[" * 2000),
    "an outcome that is a pipe": ("versus/2026-02-02-120000-outcome.json", None),
    "a huge score": (
        "scores.txt",
        f"tetris-score 1 modern marathon {'9' * 400} 1 1 1 2026-01-01\n".encode(),
    ),
    "scores that are a pipe": ("scores.txt", None),
    "a cache that is a pipe": ("coach-cache.txt", None),
}


@pytest.mark.parametrize("kind", ODD_FILES)
def test_one_odd_file_ends_no_page_and_is_named(home, kind):
    keep_games([typed("rules modern; 1 drop")])
    name, data = ODD_FILES[kind]
    path = home / name
    path.parent.mkdir(exist_ok=True)
    if data is None:
        getattr(os, "mkfifo", os.mkdir)(path)
    else:
        path.write_bytes(data)
    coached = Coached()
    assert "modern marathon" in coached.choose("Review a game").think().words
    assert "FINESSE" in coached.choose("modern marathon").think().words
    assert path.name in coached.tap("esc esc").choose("Progress").think().words
    assert "modern marathon" in coached.words
    assert "PASSED" in coached.tap("esc").choose("Drill finesse").think().words
    assert "have none" in coached.tap("esc").choose("Drill mistakes").think().words
    assert path.name in coached.quit()


def test_the_largest_scores_that_can_be_read_are_charted(home):
    home.mkdir()
    scores = ["9" * 100, "-" + "9" * 100, "0"]
    rest = f"1 0 {'9' * 16} 2026-01-01"
    lines = [f"tetris-score 1 modern marathon {score} {rest}" for score in scores]
    (home / "scores.txt").write_text("\n".join(lines))
    assert "3 of 3" in Coached().choose("Progress").think().words


def test_f_gives_the_position_in_view_as_a_link():
    coached = Coached(BLUNDER).think()
    assert "F link" in coached.words
    assert "printed when you quit" in coached.tap("f").listed
    [board] = read_fumen(coached.quit().split()[-1])
    assert board.queue.startswith("OT")


def test_the_menu_leads_to_training():
    assert "Puzzles" in Coached().choose("Train").words
