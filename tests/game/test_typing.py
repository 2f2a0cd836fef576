"""Rows that are typed into."""

import pytest

import tetris
from player import Player


def settings_page():
    return Player().do("m").choose("Settings")


def remembered():
    return tetris.Preferences({}).settings


@pytest.mark.parametrize(
    "keys, das",
    [
        ("9 0 enter", 90),
        ("enter 9 0 enter", 90),
        ("9 0 down", 90),
        ("9 9 backspace 5 enter", 95),
        ("backspace 5 enter", 175),
        ("9 0 esc", 170),
        ("enter f backspace enter", 170),
    ],
)
def test_a_number_can_be_typed(keys, das):
    player = settings_page().type(keys)
    assert "SETTINGS" in player.text
    assert str(das) in player.text
    assert "_" not in player.text
    assert remembered().das == das


def test_what_is_typed_shows_at_once_whatever_its_rhythm():
    player = settings_page().do("1", 100, "0", 250, "0", 80, "0")
    assert "> DAS 1000_" in player.words
    assert "Esc cancel" in player.words


@pytest.mark.parametrize("keys", ["9 9 9 9 9 enter", "9 q enter", "9 . 5 down"])
def test_a_bad_number_is_refused_and_stays_to_be_mended(keys):
    player = settings_page().type(keys)
    assert "das must be a whole number from 0 to 10000" in player.words
    assert "> DAS 9" in player.words
    assert not player.app.done
    assert remembered().das == 170


def test_the_level_can_be_typed_and_the_next_enter_plays():
    player = Player().do("m").choose("Level", "1").do("5", "enter")
    assert "< 15 >" in player.text
    assert player.do(1000, "enter").game.level == 15


class Address(tetris.ListPage):
    address = ""

    def rows(self):
        return [self.field("Address", self.address, self.accept, "")]

    def accept(self, text):
        self.address = text


def address_page():
    player = Player(window=(50, 23))
    player.app.push(Address)
    return player


def test_a_field_takes_letters_that_are_commands_elsewhere():
    player = address_page().type("q m . p : 7 enter")
    assert "> Address qm.p:7 " in player.words
    assert not player.app.done


def test_a_field_takes_a_paste_as_text_and_shows_the_end_of_a_long_one():
    player = address_page().do(tetris.Key("a" * 60 + "\x1b[2J.End\n", tetris.PASTED))
    assert "aaa?[2J.End_" in player.words


def test_a_paste_is_never_played():
    player = Player().do(tetris.Key("space", tetris.PASTED), tetris.Key("q", tetris.PASTED))
    assert player.actions == []
    assert not player.app.done
