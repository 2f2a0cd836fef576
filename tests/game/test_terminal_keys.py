"""What a terminal sends, through a real pty: releases, the wheel, pastes, and keys in parts."""

import pytest

from consoles.evidence import wait_until_played
from consoles.stand_ins import game_after, let_pass
from helpers import actions_in

KITTY, NO_RELEASES = 31, 1  # The flags of the kitty protocol that a terminal grants.
LEFT_DOWN, LEFT_UP = b"\x1b[D", b"\x1b[1;1:3D"
SPACE_DOWN, SPACE_AGAIN, SPACE_UP = b"\x1b[32u", b"\x1b[32;1:2u", b"\x1b[32;1:3u"


@pytest.fixture
def play(launch):
    """Start a game in which no time passes by itself, once the terminal has had its say."""

    def start(kitty=0, flags=""):
        script = game_after("stop_the_clock()", "never_time_out()", "note_sleeps()")
        screen = launch(f"--pieces O --record game.txt {flags}", script, kitty=kitty)
        screen.wait_until(lambda text: bool(screen.screen.kitty_flags()) == bool(kitty))
        screen.catch_up()
        return screen

    return start


def go_on_for(screen, milliseconds):
    """Let time pass, after all that has been typed and before all that will be."""
    screen.catch_up()
    let_pass(milliseconds)
    screen.catch_up()


def moves_after_quitting(screen):
    screen.quit()
    return actions_in("game.txt")


def test_a_held_key_repeats_by_the_real_clock_until_the_wall(launch):
    screen = launch("--pieces O --record game.txt", kitty=KITTY)
    screen.wait_until(lambda text: screen.screen.kitty_flags())
    screen.send(b"\x1b[9u\x1b[9;1:3u" + LEFT_DOWN)  # Tab, for the debug panel.
    screen.wait_for("column: -1")
    screen.send(b"\x1b[99;69u")  # Ctrl-C, with Caps Lock on.
    assert screen.wait_for_exit() == 0
    assert actions_in("game.txt") == ["left"] * 4


@pytest.mark.parametrize(
    "kitty, sent, moves",
    [(KITTY, LEFT_DOWN, 4), (KITTY, LEFT_DOWN + LEFT_UP, 1), (NO_RELEASES, LEFT_DOWN, 1)],
    ids=["held", "released", "no releases are granted"],
)
def test_only_a_key_that_is_known_to_be_down_repeats(play, kitty, sent, moves):
    screen = play(kitty, "--arr 0")
    screen.send(sent)
    go_on_for(screen, 400)
    assert moves_after_quitting(screen) == ["left"] * moves


def test_a_held_space_drops_one_piece(play):
    screen = play(KITTY)
    screen.send(SPACE_DOWN)
    go_on_for(screen, 400)
    screen.send(SPACE_AGAIN * 10 + SPACE_UP + SPACE_DOWN + SPACE_UP)
    assert moves_after_quitting(screen) == ["drop", "drop"]


def type_with_gaps(screen, key, gaps):
    """Have a key arrive after each of some numbers of milliseconds, with no other between."""
    for milliseconds in gaps:
        wait_until_played(screen)
        let_pass(milliseconds)
        screen.press(key)
    wait_until_played(screen)


@pytest.mark.parametrize("delay, gap", [(250, 30), (500, 33), (660, 90)])
def test_with_no_releases_a_space_held_for_two_seconds_drops_one_piece(play, delay, gap):
    screen = play()
    type_with_gaps(screen, "space", [0, delay] + [gap] * ((2000 - delay) // gap))
    assert moves_after_quitting(screen) == ["drop"]


@pytest.mark.parametrize("gap", [167, 400])
def test_with_no_releases_every_tap_counts(play, gap):
    screen = play()
    type_with_gaps(screen, "space", [gap] * 5)
    assert moves_after_quitting(screen) == ["drop"] * 5


def test_a_key_whose_release_is_lost_with_the_focus_does_not_stick(play):
    screen = play(KITTY)
    screen.send(LEFT_DOWN)
    screen.look_away()
    screen.wait_for("PAUSED")
    screen.press("p")
    go_on_for(screen, 400)
    assert moves_after_quitting(screen) == ["left"]


@pytest.mark.parametrize("kitty", [0, KITTY])
def test_the_wheel_never_plays(play, kitty):
    screen = play(kitty)
    screen.send(screen.screen.wheel_down())
    go_on_for(screen, 400)
    screen.press("space")
    assert moves_after_quitting(screen) == ["drop"]


@pytest.mark.parametrize("letter", "]P_^X")
def test_alt_with_a_key_that_could_start_a_report_does_not_deafen_the_game(play, letter):
    screen = play()
    for key in "\x1b" + letter, "z", "space":
        screen.press(key)
        screen.wait_until_read()
    assert moves_after_quitting(screen) == ["rotate-back", "drop"]


def test_split_arrows_pastes_reports_and_noise_are_read_rightly(play):
    screen = play(flags="--rules ascii")
    paste = screen.screen.paste(b"quit and drop")
    parts = [b"\x1b", b"[", b"D", b"\x1bO", b"C", paste[:12], paste[12:]]
    parts += [b"\x1b]11;rgb:dada/dada/dada\x1b\\", b"\x1b[[A", b"\xff\xfe\x80", b"\x1b[1;5B"]
    for part in parts:
        screen.send(part)
        screen.wait_until_read()
    assert moves_after_quitting(screen) == ["left", "right", "down"]


def test_a_release_that_is_still_on_its_way_does_not_reach_the_shell(play):
    screen = play(KITTY)
    screen.answering = False  # The link is slow: the terminal has not heard that the game ends.
    screen.send(b"\x1b[113u")
    screen.wait_until(lambda text: screen.answers)
    screen.send(b"\x1b[113;1:3u")
    screen.wait_until_read()
    assert screen.status() is None
    screen.answering = True
    assert screen.wait_for_exit() == 0
    assert "113" not in screen.text() and screen.modes() == screen.modes_before


def test_shift_holds_where_the_terminal_reports_it(play):
    screen = play(KITTY, "--rules modern --bind shift=hold")
    screen.send(b"\x1b[57441;2u\x1b[57441;1:3u")
    go_on_for(screen, 10)
    assert moves_after_quitting(screen) == ["hold"]


def test_the_keypads_enter_works_in_application_mode(play):
    screen = play(flags="--rules csharp")
    screen.send(b"\x1bOM")
    go_on_for(screen, 10)
    assert moves_after_quitting(screen) == ["drop"]
