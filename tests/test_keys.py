"""Both decoders, on every system, and what the game does with held keys."""

import pytest

import tetris
from helpers import let_pass, send, session


def spelled(keys):
    return ", ".join(f"{key.name} {key.kind}".removesuffix(" tap") for key in keys)


@pytest.mark.parametrize(
    "data, keys",
    [
        (b"\x1b[A\x1bOB\x1b[1;5C\x1b\x1b[D", "up, down, right, left"),
        (b"aA \r\n\t\x7f\x03", "a, a, space, enter, enter, tab, backspace, ctrl-c"),
        (b"\x1bOP\x1bOQ\x1b[15~\x1b[[A\x1b[1;2R\x1bq", ""),
        (b"\x1b[?1;2c\x1b[?1;2D\x1b[24;80R\x1b[<0;3;4M\x1bP1$rq\x1b\\\x1b]l q\x07z", "z"),
        (b"\x1b[200~q \x1b[A\x1b[201~z", "z"),
        ("й中z".encode() + b"\xff\x80", "z"),
        (b"\x1b[O\x1b[I", "keys lost"),
        (b"\x1b[" + b"9" * 5000 + b"uz", "z"),
    ],
    ids=range(8),
)
def test_terminal_bytes(data, keys):
    decoded, rest = tetris.decode_terminal(data)
    assert (spelled(decoded), rest) == (keys, b"")


@pytest.mark.parametrize("start", [b"\x1b", b"\x1b[", b"\x1bO", b"\x1b[1;", b"\x1b[200~q"])
def test_an_unfinished_sequence_waits(start):
    assert tetris.decode_terminal(b"a" + start) == ((tetris.Key("a"),), start)


def test_a_long_paste_is_not_kept():
    _, rest = tetris.decode_terminal(b"\x1b[200~" + b"q" * 100_000 + b"\x1b[20")
    assert len(rest) < 20 and spelled(tetris.decode_terminal(rest + b"1~z")[0]) == "z"


@pytest.mark.parametrize(
    "sequences, keys",
    [
        ("D 1;1:2D 1;129:3D", "left press, left repeat, left release"),
        ("97u 97:65;2u 97;65u 97;5:3u", "a press, a press, a press, a release"),
        ("99;69u 122;133u 1089::99;5u", "ctrl-c press, ctrl-z press, ctrl-c press"),
        ("1092::97u 1092:1060:97;2:3u", "a press, a release"),
        ("97::113u", "a press"),  # AZERTY's A is in the place of Q.
        ("27u 13u 57414u 57417;1:3u", "esc press, enter press, enter press, left release"),
        ("44:60;2u", "<"),
        ("57441;2u 113;3u 113;9u 1092u", ""),
    ],
)
def test_kitty_protocol(sequences, keys):
    data = "".join("\x1b[" + sequence for sequence in sequences.split()).encode()
    assert spelled(tetris.decode_terminal(data, releases=True)[0]) == keys


@pytest.mark.parametrize(
    "data, keys",
    [
        (b"\xe0H\xe0P\x00K\x00M", "up, down, left, right"),
        (b"aA \r\t\x1b\x03", "a, a, space, enter, tab, esc, ctrl-c"),
        (b"\x00;\xe0Q\x00Dz", "z"),
        (b"\xd6\xd0z\xe0", "z"),
    ],
    ids=range(4),
)
def test_getch_codes(data, keys):
    assert spelled(tetris.decode_getch(data)) == keys


def events(playing):
    return [line for line in playing.replay.decode().splitlines() if line[:1].isdigit()]


def perform(*script, setup="size 100x100; pieces T", **flags):
    """Send each key, and let each number of milliseconds pass."""
    playing = session(setup, **flags)
    for step in script:
        let_pass(playing, step) if isinstance(step, int) else send(playing, step)
    return ", ".join(events(playing))


def test_a_held_move_repeats_after_170_ms_and_then_every_40():
    assert perform("left press", 260, "left release", 500) == "0 left, 170 left, 210 left, 250 left"


def test_das_and_arr_can_be_chosen():
    assert perform("right press", 65, das=50, arr=10) == "0 right, 50 right, 60 right"
    playing = session("pieces O", das=50, arr=0)
    send(playing, "left press")
    let_pass(playing, 50)
    assert tetris.block_cells(playing.game)[0] == (1, 0) and playing.wait() > 0


def test_a_held_move_goes_on_through_a_turn_and_into_the_next_piece():
    done = perform("left press", 180, "up press", "up release", "space press", 40)
    assert done == "0 left, 170 left, 180 rotate, 180 drop, 210 left"


def test_the_later_key_wins_and_the_earlier_comes_back():
    done = perform("left press", 100, "right press", 180, "right release", 180)
    assert done == "0 left, 100 right, 270 right, 450 left"
    done = perform("left press", 100, "right press", 10, "left release", 165)
    assert done == "0 left, 100 right, 270 right"


@pytest.mark.parametrize("rules", ["ascii", "modern", "classic"])
def test_down_repeats_at_once_and_stops_at_a_lock_until_pressed_again(rules):
    playing = session(f"rules {rules}; size 10x8; pieces O")
    send(playing, "down press")
    let_pass(playing, 1100)
    assert events(playing)[:3] == ["0 down", "30 down", "60 down"] and playing.game.locked == 1
    before = events(playing)
    send(playing, "down repeat")
    let_pass(playing, 200)
    assert events(playing) == before
    send(playing, "down release", "down press")
    let_pass(playing, 30)
    assert len(events(playing)) == len(before) + 2


@pytest.mark.parametrize("key", ["up", "z", "space", "c"])
def test_turn_drop_and_hold_never_repeat(key):
    assert "," not in perform(f"{key} press", 300, f"{key} repeat", 300, setup="rules modern")


def test_a_hold_is_never_guessed_from_timing():
    assert perform("left", 30, "left", 30, "left", 500) == "0 left, 30 left, 60 left"


@pytest.mark.parametrize("between", [["p", "p"], [tetris.KEYS_LOST], ["m", "esc", "p"]])
def test_a_key_whose_release_may_be_lost_is_let_go(between):
    assert perform("left press", *between, 500) == "0 left"


def test_a_key_held_at_game_over_does_not_move_the_next_game():
    playing = session("pieces O")
    send(playing, "left press", *["space"] * 20)
    let_pass(playing, 1000)
    send(playing, "r")
    assert (playing.state(), events(playing)) == ("running", [])


def test_pressing_again_mends_a_lost_release():
    assert perform("left press", 100, "left press", 10, "left release", 500) == "0 left, 100 left"


def test_every_waiting_key_is_handled_but_none_after_quit():
    playing = session("")
    send(playing, "left", "left", "up", "q", "space")
    assert events(playing) == ["0 left", "0 left", "0 rotate"] and playing.done
