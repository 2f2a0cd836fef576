"""Reading, refusing and recording replays."""

import json
from pathlib import Path

import pytest

import tetris
from helpers import SAMPLES, actions_in, command, played, replay, stack
from player import Player

CLEAN = "tetris-replay 1\nrules modern\nsize 4x6\npieces IT\nrow .XXT\n0 rotate-back\n90 drop\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(" ", "\t").replace("\n", " \n\n  ").encode(),
        CLEAN.replace(" ", "\xa0").encode(),
        CLEAN.upper().encode(),
        CLEAN.lower().rstrip().encode(),
        ("# café\n" + CLEAN).encode("cp1252"),
        CLEAN.replace("\n", "#俄罗斯方块\n").encode("gbk"),
        ("# one\x0c line\u2028 only\x85 still\n" + CLEAN).encode(),
    ],
    ids=range(10),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(data):
    game = tetris.run_replay(data)
    assert (game.locked, game.time) == (1, 90)
    assert tetris.summarize(game) == tetris.summarize(tetris.run_replay(CLEAN.encode()))


def test_a_file_cut_after_any_line_is_a_replay():
    lines = CLEAN.encode().splitlines(keepends=True)
    games = [tetris.run_replay(b"".join(lines[:count])) for count in range(1, len(lines) + 1)]
    assert [game.locked for game in games] == [0] * 6 + [1]


REFUSALS = [
    (b"", 1, "empty"),
    (b"\n\nhello\n", 3, "not a replay"),
    (b"tetris-replay 3\n", 1, "version 1 or 2, not"),
    (CLEAN.encode("utf-16"), 1, "save it as UTF-8"),
    (CLEAN.encode("utf-16-be"), 1, "save it as UTF-8"),
    (replay("rules nes"), 2, "unknown rule set 'nes'"),
    (replay("speed 3"), 2, "unknown setting 'speed'"),
    (replay("level 1; level 1"), 3, "repeated"),
    (replay("level 100"), 2, "1 to 99"),
    (replay("level"), 2, "1 to 99"),
    (replay("seed -1"), 2, "0 or more"),
    (replay("seed " + "9" * 5000), 2, "the limit is 600"),
    (replay("size 3x20"), 2, "4x4 to 100x100"),
    (replay("pieces"), 2, "needs some letters"),
    (replay("pieces IS; rules ascii; 0 left"), 2, "ascii has no piece 'S'"),
    (replay("rules ascii; row S..........."), 3, "no piece 'S'"),
    (replay("row XX."), 2, "width is 10"),
    (replay("row ####..####"), 2, "# starts a comment"),
    (replay("row ..########"), 2, "# starts a comment"),
    (replay("row XXXXXXXXXX"), 2, "full"),
    (replay("size 4x4; " + "row X...; " * 5), 7, "too many rows"),
    (replay("0 left; rules modern"), 3, "too late"),
    (replay("0 jump"), 2, "unknown action 'jump'"),
    (replay("0 left now"), 2, "unknown action"),
    (replay("0 held"), 2, "unknown action 'held'"),
    (replay("0 far-left"), 2, "unknown action"),
    (replay("0"), 2, "unknown action"),
    (replay("1.5 left"), 2, "whole number"),
    (replay("-1 left"), 2, "whole number"),
    (replay("\u00b2 left"), 2, "whole number"),
    (replay("5 left; 4 left"), 3, "backwards"),
    (replay("0 drop; " * 30 + "0 jump"), 32, "unknown action"),
    (replay("size 4x4; pieces I; 999999999999999999 end"), 4, "1,000 more pieces"),
]


@pytest.mark.parametrize("data, line, cause", REFUSALS, ids=range(len(REFUSALS)))
def test_anything_else_is_refused_with_file_line_and_cause(data, line, cause):
    with pytest.raises(tetris.BadInput) as refusal:
        tetris.run_replay(data, "a.txt")
    assert str(refusal.value).startswith(f"a.txt: line {line}: ")
    assert cause in str(refusal.value) and len(str(refusal.value)) < 200


def test_a_game_may_run_by_itself_up_to_the_limit():
    assert played("rules tiny; size 4x4; pieces I; 2000000 end").locked == 1000
    with pytest.raises(tetris.BadInput):
        played("rules tiny; size 4x4; pieces I; 2002000 end")


def test_an_event_far_in_the_future_is_no_trouble():
    assert played("rules modern; level 99; " + "9" * 100 + " drop").state == "over"


@pytest.mark.slow
def test_check_prints_json_and_goes_on_past_a_bad_file():
    Path("good.txt").write_text(CLEAN)
    Path("bad.txt").write_bytes(replay("0 \x1b]0;title\x07\x9b2J"))
    with open("huge.txt", "wb") as file:
        file.truncate(64 * 2**20 + 1)
    result = command("--check", "bad.txt", "gone\x1b[2J", "huge.txt", ".", "good.txt")
    assert result.returncode == 2
    assert json.loads(result.stdout)["file"] == "good.txt"
    errors = result.stderr.splitlines()
    assert len(errors) == 4 and all(map(str.isprintable, errors)) and "64 MiB" in errors[2]


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("replay-1-*.txt")), ids=lambda path: path.stem)
def test_a_stored_replay_gives_the_same_result_everywhere(path, capsys):
    expected = json.loads(path.with_suffix(".json").read_text())
    assert tetris.main(["--check", str(path)]) == 0
    result = json.loads(capsys.readouterr().out)
    assert {key: result[key] for key in expected} == expected


def test_later_games_are_recorded_under_free_numbers():
    Path("game-2.txt").write_text("mine")
    Player("--record game.txt").type("left r right").quit()
    assert (actions_in("game.txt"), actions_in("game-3.txt")) == (["left"], ["right"])
    assert Path("game-2.txt").read_text() == "mine"


def test_a_game_that_ends_by_itself_is_recorded_to_its_end():
    Player("--pieces O --record game.txt").do(999_999)
    assert tetris.run_replay(Path("game.txt").read_bytes()).state == "over"


def test_the_log_has_every_action_and_change_of_state():
    Path("log.txt").write_text("earlier\n")
    Player("--pieces T --log log.txt").do("left", 1000, "p", "p", *["space"] * 20)
    lines = [line.split() for line in Path("log.txt").read_text().splitlines()]
    assert lines[0] == ["earlier"] and lines[-1][1:3] == ["drop", "over"]
    assert lines[2][:6] == ["0", "left", "running", "piece=T", "row=0", "column=2"]
    assert lines[3][:5] == ["1000", "-", "running", "piece=T", "row=1"]
    assert [line[2] for line in lines[4:8]] == ["running", "paused", "paused", "running"]


def test_garbage_is_an_event_but_no_action_and_is_read_however_it_is_typed():
    game = played("size 5x6; pieces O; 0 GARBAGE \t 4; 10 garbage 0")
    assert stack(game) == ["XXXX.", ".XXXX"] and not [
        name for name in tetris.ACTIONS if "garb" in name
    ]


@pytest.mark.parametrize("column", ["10", "-1", "", "x", "1 2"])
def test_garbage_outside_the_well_is_refused_with_its_line(column):
    with pytest.raises(tetris.BadInput, match="line 3: the column of garbage .* 0 to 9"):
        played(f"0 left; 5 garbage {column}")
