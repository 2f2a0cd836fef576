"""A rule set of one's own is drawn, kept and ranked rightly, or refused with the cause."""

import pytest

import tetris
from helpers import best_scores, played, stack
from player import Player

SHAPES = tetris.RULES["modern"].shapes


def test_a_sixth_rule_set_plays_draws_and_replays(monkeypatch):
    shapes = tetris.read_shapes("""
        F      U
        .....  #.#
        #####  ###
        .....
    """)
    five = tetris.Rules("five", shapes, size=(5, 8), points=(0, 55), spawn_column=lambda *_: 0)
    monkeypatch.setitem(tetris.RULES, "five", five)
    game = played("rules five; pieces FU; 0 drop; 0 right; 0 drop")
    assert (game.score, stack(game)) == (55, [".U.U.", ".UUU."])
    text = tetris.frame_text(tetris.draw_game(game, tetris.View(color=False)))
    assert "|FFFFFFFFFF|" in text and "| .UUUUUU .|" in text and "five marathon" in text


@pytest.mark.parametrize(
    "sheet",
    [
        "T    O\n.#.  ##\n###  ##",
        " T    O\n.#.  ##\n###  ##",
        "\n   T   O\n   #   ##\n  ###  ##\n  ",
        "T\tO\r\n.#.\t##\r\n###\t##\r\n",
    ],
)
def test_a_sheet_is_read_however_it_is_laid_out(sheet):
    shapes = {piece: turns[0] for piece, turns in tetris.read_shapes(sheet).items()}
    assert shapes == {"T": (".#.", "###"), "O": ("##", "##")}


@pytest.mark.parametrize("sheet", ["T\n###  ##", "T   T\n##  ##", "TO\n##", "", "T"])
def test_a_sheet_that_is_unclear_is_refused(sheet):
    with pytest.raises(tetris.BadInput):
        tetris.check_rules(tetris.Setup(tetris.Rules("mine", tetris.read_shapes(sheet))))


@pytest.mark.parametrize(
    "key, fields",
    [
        ("five", {"name": "Five"}),
        ("five", {"name": "Pentris"}),
        ("My Game", {"name": "My Game"}),
        ("пять", {"name": "пять"}),
        ("five", {"name": "five", "fall_time": lambda level: 1000 / 3}),
        ("five", {"name": "five", "fall_time": lambda level: 0}),
        ("five", {"name": "five", "points": (0.5, 1)}),
        ("five", {"name": "five", "size": (14, 16), "previews": 9, "hold": True}),
    ],
)
def test_it_is_played_kept_resumed_and_ranked(monkeypatch, home, key, fields):
    monkeypatch.setitem(tetris.RULES, key, tetris.Rules(shapes=SHAPES, **fields))
    player = Player(lambda: tetris.start(tetris.parse_command_line(["--rules", key])))
    player.do("space", 15).quit()
    resumed = Player("--resume")
    assert tetris.summarize(resumed.game) == tetris.summarize(player.game)
    assert "GAME OVER" in resumed.do("p", 999_999).text
    [[score]] = best_scores().values()
    assert (score.rules, score.locked) == (key.lower(), resumed.game.locked)
    assert f"Best of {score.rules if key.isascii() else ''}" in resumed.do("m").choose("Games").text


@pytest.mark.parametrize(
    "fields, cause",
    [
        ({"look": tetris.Look(colors={"T": "white"})}, "'white' will not do: the colours are cyan"),
        ({"look": tetris.Look(tile="██")}, "plain ASCII"),
        ({"look": tetris.Look(glyphs={"T": "#"})}, "two characters wide"),
        ({"look": tetris.Look(stats=("Lives: {lives}",))}, "lives"),
        ({"shapes": {"X": SHAPES["T"]}}, "other than X"),
        ({"shapes": {"T": [("...",)]}}, "needs a #"),
        ({"spawn_column": lambda width, shape: width}, "no room"),
        ({"fall_time": lambda level: 1 // (level - 1)}, "ZeroDivisionError"),
        ({"keys": {"h": "jump"}}, "'jump' will not do"),
        ({"randomizer": "dice"}, "uniform and bag"),
        ({"points": ()}, "IndexError"),
    ],
)
def test_one_that_cannot_work_is_refused_before_the_console_is_opened(
    monkeypatch, capsys, fields, cause
):
    monkeypatch.setitem(tetris.RULES, "mine", tetris.Rules("mine", SHAPES)._replace(**fields))
    assert tetris.main(["--rules", "mine"]) == 2
    assert cause in capsys.readouterr().err
    player = Player().do("m").choose("Rules", "left").choose("New game")
    assert "rule set 'mine'" in player.words and player.game.rules is tetris.CLASSIC
