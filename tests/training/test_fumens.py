"""Reading and writing fumens. Those that are typed here were written by knewjade's tetris-fumen."""

import random
import sys
from urllib.parse import quote

import pytest

import tetris
from helpers import replay
from tetris_bots.levels import LEVELS
from tetris_bots.solo import play_alone
from tetris_coach.command import main
from tetris_coach.training.fumens import Board, read_fumen, write_fumen

TKI = "v115@HhglBeBtAeQ4CeglywBtR4RphlwwzhQ4RpJeAgWDAU?RdBA"
TKI_ROWS = ("L..ZZ.S...", "LTTTZZSSOO", "LLTIIIISOO")
RISE_AND_MIRROR = "v115@bhB8HeI8AeTDLvhBAwDAAA"
QUIZ = "v115@bhF8NexRYjAFLDmClcJSAVDVSAVG88AYe88A5s7SAT?zN4DkW98Aw/1CAvhB3pBAAA"
ESCAPES = "v115@vhAAgWlAl5ESAVTZOCl5ESAV2cRATz+TAwy78AwXPN?B1HoRAVSk9AjAAAA"
TOO_HIGH = "v115@Te" + "A8Ie" * 20 + "A8SeAgH"


def run(capsys, *arguments):
    status = main(arguments)
    printed = capsys.readouterr()
    return status, printed.out + printed.err


@pytest.mark.parametrize(
    "text",
    [
        TKI,
        TKI.replace("?", ""),
        TKI.replace("v115", "d115"),
        TKI.replace("v115", "m115"),
        f"https://fumen.zui.jp/?{TKI}#english.js",
        f"Try <https://harddrop.com/fumen/?{TKI}&dummy>.",
        f"https://knewjade.github.io/fumen-for-mobile/#?d={quote(TKI)}",
        f"https://example.com/url?q={quote(quote(TKI))}&sa=D",
        f"try {TKI} and tell me",
        f"{TKI} lol",
        f"{TKI[:30]}\n{TKI[30:]}\nnice one!",
        f"{TKI} {QUIZ}",
        f"  {TKI[:3]}\r\n{TKI[3:20]}\n    {TKI[20:]}\n",
    ],
)
def test_a_fumen_reads_alike_however_it_comes(text):
    assert read_fumen(text) == [Board(TKI_ROWS, comment="TKI")]


def test_a_row_may_rise_and_a_page_may_be_mirrored():
    assert [board.rows for board in read_fumen(RISE_AND_MIRROR)] == [
        ("XX........",),
        ("....OO....", "XX..OO....", "XXXXXXXXX."),
        ("....OO....", "....OO..XX", ".XXXXXXXXX"),
    ]


def test_a_quiz_is_used_up_from_page_to_page_and_its_words_are_no_pieces():
    boards = read_fumen(QUIZ)
    assert [(board.held, board.queue) for board in boards] == [
        ("I", "TSZ"),
        ("T", "SZ"),
        ("T", "Z"),
    ]
    assert boards[0].comment == "Tidy up"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://tinyurl.com/2p8xyz", "holds no fumen, and nothing is fetched"),
        ("bit.ly/3abc", "holds no fumen, and nothing is fetched"),
        ("hello", "no fumen"),
        ("v115@", "cut short"),
        ("v100@vhAAgH", "version 100"),
        (TOO_HIGH, "21 rows, and the limit is 20"),
        ("v115@" + "A" * 100_000, "limit is 100,000 characters"),
        ("v115@" + ("vh/" + "AgH" * 64) * 79, "limit is 5,000 pages"),
        ("v115@/A/A/A/AAgH", "damaged"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_opened_is_refused_with_the_cause(capsys, text, cause):
    status, said = run(capsys, "--from-fumen", text)
    assert status == 2 and cause in said


def test_a_fumen_that_is_cut_anywhere_within_its_pages_says_so():
    fumen = "v115@vhC" + "AgH" * 3  # Its first page announces two more.
    for text in fumen, TKI.replace("?", ""):
        for length in range(5, len(text)):
            with pytest.raises(tetris.BadInput, match="cut short"):
                read_fumen(text[:length])
    with pytest.raises(tetris.BadInput, match="cut short, in page 2"):
        read_fumen(f"{QUIZ[:20]}\n{QUIZ[20:-7]}")


def test_a_missing_file_is_not_taken_for_a_link(capsys):
    assert "cannot read" in run(capsys, "my.games/game.txt")[1]


def test_no_damage_makes_the_reader_crash():
    chance = random.Random(1)
    refusals = 0
    for _ in range(300):
        letters = list(chance.choice([TKI, QUIZ, RISE_AND_MIRROR, ESCAPES]))
        letters[chance.randrange(5, len(letters))] = chance.choice("AZaz09+/%é\0")
        try:
            assert all(len(row) == 10 for row in read_fumen("".join(letters))[0].rows)
        except tetris.BadInput:
            refusals += 1
    assert 0 < refusals < 300


def test_ours_is_written_as_the_reference_writes_it():
    assert write_fumen([Board(TKI_ROWS, comment="TKI")]) == TKI


def test_from_fumen_prints_a_replay_with_the_full_rows_cleared_and_any_quiz(capsys, tmp_path):
    _, text = run(capsys, "--from-fumen", TKI[:20], TKI[20:])
    assert tetris.run_replay(text.encode()).setup.rows == TKI_ROWS[:1]
    _, text = run(capsys, "--from-fumen", QUIZ)
    assert "rules modern\n" in text and text.endswith("pieces TISZ\nrow XXXXXX....\n")
    (tmp_path / "board.txt").write_text(text)
    fumen = run(capsys, "--to-fumen", "board.txt")[1]
    assert read_fumen(fumen) == [Board(("XXXXXX....",), queue="TISZ")]


@pytest.mark.parametrize("rules", [tetris.MODERN, tetris.CLASSIC, tetris.TINY])
def test_to_fumen_has_a_page_for_each_lock(capsys, tmp_path, rules):
    game = tetris.init_game(tetris.Setup(rules, "dig", seed=3))
    text = tetris.format_setup(game.setup)
    for event in play_alone(game, LEVELS["bot2"]):
        text += tetris.format_event(*event)
        if game.locked == 12:
            break
    (tmp_path / "game.txt").write_text(text)
    boards = read_fumen(run(capsys, "--to-fumen", "game.txt")[1])
    assert [(page.piece, page.cells) for page in boards] == [lock[:2] for lock in game.locks]
    assert sum("X" in row for row in boards[-1].rows) == game.locks[-2].rows_left < 10


def test_to_fumen_refuses_a_well_of_another_width(capsys, tmp_path):
    (tmp_path / "game.txt").write_bytes(replay("rules ascii; 1 drop"))
    status, said = run(capsys, "--to-fumen", "game.txt")
    assert status == 2 and "a fumen is 10 cells wide, and this well is 12" in said


def test_without_the_library_each_command_names_the_one_that_installs_it(
    capsys, monkeypatch, tmp_path
):
    monkeypatch.setitem(sys.modules, "py_fumen_py", None)
    (tmp_path / "game.txt").write_bytes(replay("rules modern; 1 drop"))
    for arguments in [TKI], ["--from-fumen", TKI], ["--to-fumen", "game.txt"]:
        status, said = run(capsys, *arguments)
        assert status == 2 and sys.executable in said and "-m pip install py-fumen-py" in said
    assert run(capsys, "--json", "game.txt")[0] == 0
