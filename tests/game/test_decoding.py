"""Both decoders, on every system: from bytes to keys."""

import pytest

import tetris


def spelled(keys):
    return ", ".join(f"{key.name} {key.kind}".removesuffix(" tap") for key in keys)


@pytest.mark.parametrize(
    "data, keys",
    [
        (b"\x1b[A\x1bOB\x1b[1;5C\x1b\x1b[D", "up, down, right, left"),
        (b"aA \r\n\t\x7f\x03", "a, a, space, enter, enter, tab, backspace, ctrl-c"),
        (b"\x1bOP\x1bOQ\x1b[15~\x1b[[A\x1b[1;2R\x1bq", ", ".join(["other"] * 6)),
        (b"\x1b[?1;2c\x1b[?1;2D\x1b[<0;3;4M\x1bP1$rq\x1b\\\x1b]l q\x07z", "z"),
        (b"\x1b[200~q \x1b[A\x1b[201~z", "q \x1b[A pasted, z"),
        (b"\x1bOM\x1bOp\x1bOy\x1bOk\x1bOm\x1bOn", "enter, 0, 9, +, -, ."),  # The keypad.
        ("й中z".encode() + b"\xff\x80", "other, other, z, other"),
        (b"\x1b[O\x1b[I", "focus lost"),
        (b"\x1b[" + b"9" * 5000 + b"uz", "z"),
    ],
    ids=range(9),
)
def test_terminal_bytes(data, keys):
    decoded, rest = tetris.decode_terminal(data)
    assert (spelled(decoded), rest) == (keys, b"")


@pytest.mark.parametrize("start", [b"\x1b", b"\x1b[", b"\x1bO", b"\x1b[1;", b"\x1b[200~q"])
def test_an_unfinished_sequence_waits(start):
    assert tetris.decode_terminal(b"a" + start) == ((tetris.Key("a"),), start)


def test_a_paste_that_comes_in_many_reads_is_whole():
    decoder = tetris.Decoder()
    reads = [b"\x1b[200~", *[b"Ab" * 2000] * 20, b"\x1b[20", b"1~"]
    keys = [key for data in reads for key in decoder.feed(data, now=0)]
    assert keys == [tetris.Key("Ab" * 40_000, tetris.PASTED)]


def test_an_endless_paste_does_not_fill_the_memory():
    _, rest = tetris.decode_terminal(b"\x1b[200~" + b"q" * 300_000 + b"\x1b[20")
    assert len(rest) < tetris.LONGEST_PASTE + 20
    keys, _ = tetris.decode_terminal(rest + b"1~z")
    assert [key.kind for key in keys] == [tetris.PASTED, tetris.TAP]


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
        ("113;3u 113;9u 1092u 15~", "other, other, other, other"),  # Alt-Q, Super-Q, no base, F5.
        ("57441;2u 57447;1:3u", "shift press, shift release"),
        ("57442;5u 57358;65u 1092;1:3u 15;1:2~", ""),  # Ctrl, Caps Lock, a release, a repeat.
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


def typed(*reads, gap=0.05):
    """Give the keys that some reads make, as they come at a steady pace and then stop."""
    decoder, keys, now = tetris.Decoder(), [], 0
    for data in [*reads, b""]:
        now += gap if data else 60
        keys += decoder.give_up(now) if now >= decoder.deadline else []
        keys += decoder.feed(data, now) if data else []
    return spelled(keys)


def test_a_lone_esc_is_a_key_and_a_split_arrow_is_not():
    assert typed(b"\x1b") == "esc"
    assert typed(b"\x1b", b"[", b"D") == "left"
    assert typed(b"\x1b", b"q") == "esc, q"


@pytest.mark.parametrize("second", [bytes([code]) for code in range(33, 127)])
@pytest.mark.parametrize("letter", [b"p", b"P", b"1"])
def test_no_key_with_alt_deafens_the_game(second, letter):
    heard = typed(b"\x1b" + second, *[letter] * 20, b"q").split(", ")
    assert len(heard) >= 8 and heard[-1] == "q"


def test_under_the_kitty_protocol_the_wheel_is_no_key():
    wheel = b"\x1bOA\x1bOB\x1b[<64;10;5M\x1b[<65;10;5M"
    assert tetris.decode_terminal(wheel, releases=True) == ((), b"")
