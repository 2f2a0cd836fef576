"""Playing, the menu and the results, as the keys steer them."""

import pytest

import tetris
from player import Player

ALMOST_DUG = "mode dig; pieces I; row XXX....XXX"


def lose(player):
    while player.game.state == "running":
        player.do("left", "right", "enter" if player.game.rules.name == "csharp" else "space")
    return player


def test_time_stands_still_during_a_pause_and_under_a_page():
    player = Player().do(400, "p", 60_000, "left", "p", 500, "m", 60_000, "esc", 60_000)
    assert (player.game.time, player.actions) == (900, []) and "PAUSED" in player.text


@pytest.mark.parametrize("keys, wakes", [("", 10), ("p", 0), ("m", 0), ("?", 0)])
def test_the_loop_sleeps_until_the_next_fall_and_for_ever_in_a_pause_or_on_a_page(keys, wakes):
    assert Player().type(keys).do(10_500).wakes == wakes


@pytest.mark.parametrize("mode", ["sprint", "ultra", "dig"])
def test_a_timed_mode_waits_at_ready_and_the_first_move_counts(mode):
    player = Player(f"--rules modern --mode {mode}").do(5000, "g", tetris.FOCUS_LOST, 5000)
    assert "READY" in player.text and "NEXT" in player.text and player.wakes == 0
    assert "READY" not in player.do("left", 300).text
    assert (player.events, player.game.time) == (["0 left"], 300)


def test_losing_the_focus_pauses_and_never_unpauses():
    player = Player().do(tetris.FOCUS_LOST)
    assert "PAUSED" in player.text and "PAUSED" in player.do(tetris.FOCUS_LOST).text


def test_r_starts_again_at_once_and_keeps_only_a_chosen_seed():
    player = Player(game="rules modern; level 4; seed 1000000000").type("space r")
    setup = player.game.setup
    assert (player.game.locked, setup.rules.name, setup.level) == (0, "modern", 4)
    assert setup.seed != 1000000000 and "PAUSED" not in player.text
    assert Player("--seed 0").type("space r").game.setup.seed == 0


@pytest.mark.parametrize("rows", [[], ["Settings"], ["Settings", "Keys"], ["Games"]])
@pytest.mark.parametrize("key", ["q", "ctrl-c"])
def test_q_quits_from_every_page_and_esc_goes_back_one(rows, key):
    player, pages = Player().do("m"), []
    for row in rows:
        pages.append(player.page)
        player.choose(row)
    assert not pages or player.do("esc").page is pages[-1]
    assert not player.app.done
    player.choose(rows[-1]) if rows else None
    assert player.do(key).app.done


def test_the_cursor_moves_both_ways_and_wraps():
    player = Player().do("m")
    assert "> Continue" in player.text and "> New game" in player.do("down").text
    assert "> Quit" in player.type("up up").text and player.do("enter").app.done


def test_keys_bound_to_moves_steer_the_pages_and_space_chooses_nothing():
    player = Player("--rules ascii --bind j=down").type("m s j d space")
    assert "> Rules" in player.text and "< tiny >" in player.text


def test_left_and_right_change_a_value_and_leave_the_game_alone():
    player = Player().do("space")
    game = player.game
    assert "< modern >" in player.do("m").choose("Rules", "right").text and player.game is game
    assert tetris.MODERN.about[:20] in player.text
    assert tetris.MODES["dig"][:20] in player.choose("Mode", "left").text


@pytest.mark.parametrize("row", ["Rules", "Mode", "Level"])
def test_enter_on_a_value_starts_the_game(row):
    player = Player().do("space", "m").choose("Rules", "right").choose(row)
    assert player.game.setup[:3] == (tetris.MODERN, "marathon", 1) and "HOLD" in player.text


def test_the_menu_says_beforehand_that_a_flag_keeps_a_new_game_from_ranking():
    assert "Unranked" not in Player().do("m").choose("New game", key=None).text
    player = Player("--gravity none").do("m").choose("New game", key=None)
    assert "Unranked: its gravity was chosen." in " ".join(player.text.replace("|", " ").split())


def test_new_game_plays_what_the_menu_shows_without_pieces_that_the_rules_lack():
    player = Player("--pieces S").do("m").choose("Rules", "right").do("right")
    player.choose("Mode", "right")
    setup = player.choose("Level", "right").choose("New game").game.setup
    assert (setup.rules.name, setup.mode, setup.level, setup.pieces) == ("ascii", "sprint", 2, "")
    assert "READY" in player.text


def test_continue_goes_back_to_the_very_game():
    player = Player().type("space left space")
    game = player.game
    assert player.type("m enter").game is game and player.do(1000).game.time == 1000


def test_a_win_says_finished_and_a_loss_game_over():
    won, lost = Player(game=ALMOST_DUG).do("up", "z", 1230, "space"), lose(Player())
    assert "FINISHED  0:01.23" in won.text and "GAME OVER" not in won.text
    assert "GAME OVER" in lost.text and "FINISHED" not in lost.text
    assert "FINISHED" in won.do("esc").text and "GAME OVER" in lost.do("esc").text


def test_the_results_give_the_pace_the_keys_the_clears_and_the_seed():
    rows = "row XXXXXXXXX.; " * 4 + "row XXXX..XXXX; " * 2
    player = Player(game=f"rules modern; mode dig; seed 77; pieces IO; {rows}", version=2)
    player.do("up press", "right press", 600, "right release", "space press", 200, "space press")
    assert "Pieces 2, at 2.50 a second Keys a piece 2.00" in player.listed
    assert "Clears single 0 double 1 triple 0 tetris 1 T-spins 0 Seed 77" in player.listed
    assert "Lines 6 in 0:00.80" in player.words


def test_the_results_ignore_enter_for_half_a_second():
    player = lose(Player("--rules csharp"))
    assert "GAME OVER" in player.do("left", "enter", 490, "left", "enter").text
    assert "GAME OVER" not in player.do(10, "left", "enter").text


def test_play_again_deals_anew_and_same_pieces_again_does_not():
    player = lose(Player(game="rules tiny; seed 1000000000"))
    assert player.do(500).choose("Same pieces").game.setup.seed == 1000000000
    setup = lose(player).do(500).choose("Play again").game.setup
    assert setup.seed != 1000000000 and setup.rules.name == "tiny"


def test_r_and_m_work_on_the_results():
    assert "New game" in lose(Player()).do("m").text
    assert lose(Player()).do("r").game.locked == 0


@pytest.mark.parametrize("gap, quits", [(0, False), (250, False), (490, False), (510, True)])
def test_an_esc_just_after_one_that_closed_a_page_does_not_quit(gap, quits):
    assert Player().do("m", "esc", gap, "esc", 200).app.done == quits


def test_quick_escs_still_go_back_through_every_page_and_q_still_quits():
    player = Player().do("m").choose("Settings").choose("Keys").type("esc esc esc esc")
    assert "PAUSED" in player.text and not player.app.done and player.do("q").app.done


@pytest.mark.parametrize("keys", ["", "m", "?", "? enter", "space " * 20])
@pytest.mark.parametrize("key", ["ctrl-l", "ctrl-l press"])
def test_ctrl_l_draws_every_page_anew(keys, key):
    player = Player().type(keys).do(key)
    assert player.written[-1] == tetris.frame_difference(None, player.page.draw())
    assert player.written[-2] == "\x1b[0m"


class Lobby(tetris.ListPage):
    """A bottom page that is no game."""

    def rows(self):
        return [tetris.Row("On", "", lambda: self.app.push(tetris.Menu))]


class Hand(tetris.Controls):
    """One of two players, with a key, a game and a keyboard of their own."""

    def __init__(self, app, keys):
        super().__init__(app, app.keyboard.for_listener(self))
        self.keys, self.game = keys, tetris.init_game(tetris.Setup(size=(20, 20)))

    def live_game(self):
        return self.game


class Duet(tetris.Page):
    def __init__(self, app):
        super().__init__(app)
        self.hands = Hand(app, {"a": "left"}), Hand(app, {"l": "right"})
        self.keyboards = [hand.keyboard for hand in self.hands]

    def draw(self):
        return []


def starting_with(page):
    return Player(lambda: tetris.run(tetris.Preferences({}), lambda app: app.push(page)))


def test_the_bottom_page_need_not_be_a_game():
    assert starting_with(Lobby).do("esc").quit() == ""
    player = starting_with(Lobby).do("enter")
    assert "Continue" not in player.text and "SCORE" in player.choose("New game").text


def test_a_page_can_have_keyboards_of_its_own_which_repeat_side_by_side():
    page = starting_with(Duet).do("a press", "l press", 215).page
    assert [hand.game.column for hand in page.hands] == [8 - 3, 8 + 3]
