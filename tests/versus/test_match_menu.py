"""The menu of versus: what it sets up, what it remembers, and the way to it from the solo game."""

import shutil
from pathlib import Path

from helpers import SAMPLES
from matches import DUO, Versus
from player import Player
from tetris_versus.match.rules import LEFT


def test_the_menu_sets_a_match_up():
    versus = Versus()
    versus.choose("Right", "right").choose("Rules", "left").choose("Rounds", "right")
    assert "left 15" in versus.choose("Handicap", "left").do(*["left"] * 14).text
    assert "left 10" in versus.choose("Rules", "right").do("right").text  # `ascii` is lower.
    assert "bot3" in versus.do("enter").text
    assert "2 to win" in versus.text
    left = versus.round.sides[LEFT].game
    assert left.rules.name == "ascii"
    assert left.garbage == 10
    assert "VERSUS" in versus.lose().choose("Menu").do("y").text
    assert "DAS" in versus.choose("Settings").text


def test_the_menus_pace_is_the_bots():
    versus = Versus().choose("Pace", "left").do("left", "left")
    assert "3 pieces a second" in versus.text
    versus.do("enter", 3000, 5000)
    assert 12 <= versus.round.sides[1].game.locked <= 18


def choose_everything():
    versus = Versus()
    for label in "Right", "Pace", "Rules", "Rounds", "Handicap":
        versus.choose(label, "right")
    return versus.choose("Your name", "a").type("d a # 1 enter")


def test_the_menu_remembers_the_last_choices():
    choose_everything()
    words = Versus().words
    for row in "Right bot3", "0.5 pieces", "ascii", "first to 2 wins", "right 1", "name Ada#1":
        assert row in words


def test_a_command_line_means_what_it_always_did_and_is_never_remembered():
    choose_everything()
    versus = Versus("--left bot1 --name Bo")
    assert versus.match.referee.names() == ["bot1", "bot2"]
    assert versus.round.sides[LEFT].game.rules.name == "modern"
    assert "Left human" in Versus().words
    assert "Ada#1" in Versus("--right bot1").text


def test_what_is_remembered_wrongly_is_passed_over(home):
    home.mkdir()
    lines = "versus-right nobody", "versus-rounds 0", "versus-handicap left=99", "versus-rules tiny"
    (home / "remembered.txt").write_text("\n".join(lines))
    words = Versus().words
    for row in "Right bot2", "first to 1 win", "Handicap none", "Rules tiny":
        assert row in words


def test_the_menu_counts_wins_and_losses_against_each_bot(home):
    shutil.copytree(SAMPLES / "home-1.2.0-versus", home)  # With a round lost to bot5.
    won = Versus("--left bot1 --right human --name bot7")
    won.round.forfeit(LEFT, 0, "it gives up")
    won.do(1)
    Versus(f"{DUO} --name Ada --name bot3").lose("enter")
    Path("bot4").write_text("def rate(outcome): return 0")
    Versus("--right ./bot4").lose().quit()
    versus = Versus("--right bot1").lose().choose("Menu")
    assert "Rounds bot1 bot2 bot3 bot4 bot5 bot6 bot7" in versus.words
    assert "won 1 - - - 0 - -" in versus.words
    assert "lost 1 - - - 1 - -" in versus.words


def test_the_solo_games_menu_leads_to_a_match_and_back():
    player = Player("--rules modern").do("space", "m").choose("Versus")
    assert "Join a match" in player.text
    player.do(1000, "enter", 3001, ["space"] * 30, 1100)
    assert "bot2 wins the match" in player.text
    assert "Continue" in player.do("esc", 1000, "esc", 1000).text
