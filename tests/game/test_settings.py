"""Flags, settings.txt, the settings pages, and what is remembered."""

import re
import shutil
from pathlib import Path

import pytest

import tetris
from helpers import SAMPLES
from player import Player

GHOST = (("classic", True),)


def settings(flags=""):
    return Player(flags).app.settings


def write(home, name, text):
    home.mkdir(exist_ok=True)
    (home / name).write_text(text)


def settings_page(flags=""):
    return Player(flags).do("m").choose("Settings")


def rebind(player, label, key):
    return player.choose(label).do(key)


def test_settings_of_version_1_are_read_and_flags_win(home):
    home.mkdir()
    shutil.copy(SAMPLES / "settings-1.txt", home / "settings.txt")
    flags = tetris.parse_command_line(["--level", "9", "--bind", "J=Down"])
    assert tetris.Preferences(flags).settings == tetris.Settings(
        tetris.MODERN, "sprint", 9, das=120, arr=0, no_color=True, log="My Games/Log.txt",
        bind=(("h", "left"), ("=", "right"), ("enter", "drop"), ("j", "down")),
    )  # fmt: skip


def test_the_new_settings_read_alike_in_the_file(home):
    write(home, "settings.txt", "soft-drop 0\nghost yes\nbind hash=drop\nbind space=none")
    player = Player("--pieces I")
    assert "::" in player.text and "::" not in Player("--ghost no").text
    assert player.type("space #").actions == ["drop"] and player.app.settings.soft_drop == 0


@pytest.mark.parametrize(
    "text, cause",
    [
        ("level 3\n\nlevel 4", "line 3: level is repeated"),
        ("colour red", "line 1: unknown setting 'colour'"),
        ("# mine\nbind h=jump", "line 2: unknown action 'jump'"),
        ("bind #=drop", "line 1: # starts a comment"),
        ("debug maybe", "line 1: unknown value 'maybe'"),
        ("tetris-settings 2", "line 1: this game reads format version 1"),
    ],
)
def test_a_mistake_in_the_settings_is_named(text, cause, capsys):
    Path("mine.txt").write_text(text)
    assert tetris.main(["--config", "mine.txt"]) == 2
    assert f"mine.txt: {cause}" in capsys.readouterr().err


def test_the_page_changes_each_setting_now_and_for_the_next_start(home):
    player = settings_page()
    for label in "DAS", "ARR", "Soft drop", "Ghost", "Colour":
        player.choose(label, "left")
    wanted = tetris.Settings(das=169, arr=39, soft_drop=29, ghost=GHOST, no_color=True)
    assert player.app.settings == settings() == wanted._replace(hint=False)
    assert not (home / "settings.txt").exists()
    assert player.choose("Restore").app.settings == settings() == tetris.Settings(hint=False)


def test_the_page_says_when_the_timings_do_nothing():
    assert "no key releases" in settings_page().words and "kitty" in settings_page().words
    assert "releases" not in Player().do("m press").choose("Settings").words


def test_the_menus_choices_and_g_are_remembered():
    Player().type("g m").choose("Rules", "right").choose("Mode", "right").choose("Level", "right")
    assert settings() == tetris.Settings(tetris.MODERN, "sprint", 2, ghost=GHOST, hint=False)


@pytest.mark.parametrize("flag", ["--seed 1", "--level 1", "--pieces O", "--size 10x20"])
def test_any_part_of_the_setup_sets_the_remembered_one_aside(home, flag):
    write(home, "remembered.txt", "tetris-settings 1\nrules modern\nmode dig\ndas 50")
    assert settings("--debug")[:2] == (tetris.MODERN, "dig")
    assert settings(flag)[:2] == (tetris.CLASSIC, "marathon") and settings(flag).das == 50
    write(home, "settings.txt", flag[2:])
    assert settings()[:2] == (tetris.CLASSIC, "marathon")


def timings(chosen):
    return chosen.das, chosen.arr, chosen.soft_drop


def test_a_flag_wins_over_the_file_and_that_over_memory_and_the_page_says_so(home):
    write(home, "settings.txt", "das 100\narr 10")
    player = settings_page("--arr 20")
    assert "settings.txt wins" in player.choose("DAS", "right").words
    assert "a flag wins" in player.choose("ARR", "right").words
    assert "wins" not in player.choose("Soft drop", "right").words
    assert timings(player.app.settings) == (101, 21, 31)
    assert timings(settings()) == (100, 10, 31)
    assert "wins" in player.choose("Restore").words
    assert (home / "settings.txt").read_text() == "das 100\narr 10"


def test_a_flag_is_never_remembered():
    Player("--rules tiny --das 5 --bind h=left --no-color").type("g m").choose("Level", "right")
    assert settings() == tetris.Settings(level=2, ghost=(("tiny", True),), hint=False)


def test_a_remembered_value_that_cannot_be_used_is_passed_over(home):
    write(home, "remembered.txt", "tetris-settings 1\nrules gone\ndas x\n\0\nlog a\narr 5")
    assert settings() == tetris.Settings(arr=5, hint=False)
    write(home, "remembered.txt", "tetris-settings 2\narr 5")
    assert settings() == tetris.Settings()


def test_two_windows_keep_each_others_choices():
    one, other = settings_page(), settings_page()
    one.choose("DAS", "right")
    other.choose("ARR", "right")
    assert timings(settings()) == (171, 41, 30)


def test_a_choice_that_cannot_be_remembered_still_applies(home):
    home.write_text("a file, where the folder should be")
    player = settings_page().choose("DAS", "right")
    assert "cannot" in player.text and player.app.settings.das == 171


@pytest.mark.parametrize("key", ["h", "#", "=", "enter", "backspace"])
def test_a_key_is_bound_by_pressing_it_and_unbound_by_pressing_it_again(key):
    player = rebind(Player().do("?"), "Move left", key)
    assert f"Move left {key.title()} Left" in player.words
    assert player.do("esc", "p", key).actions == Player().do(key).actions == ["left"]
    rebind(player.do("?"), "Move left", key)
    assert Player().do(key).actions == []


def test_a_clash_is_shown():
    player = rebind(Player().do("?"), "Hold", "space")
    assert "Space was Hard drop, which now has no key" in player.words
    assert "Hard drop -" in player.words and "Hold Space" in player.words


@pytest.mark.parametrize("label", ["Move left", "Menu", "Quit", "Pause"])
@pytest.mark.parametrize("key", ["m", "q", "p", "esc"])
def test_no_choice_locks_the_player_out(label, key):
    rebind(Player().do("?"), label, key)
    assert "New game" in Player().do("m").text and Player().do("q").app.done
    assert "PAUSED" in Player().do("p").text


def test_the_pages_keep_their_keys_whatever_is_bound():
    flags = " ".join(f"--bind {key}=none" for key in ["up", "down", "left", "enter", "esc"])
    assert "< 169 >" in settings_page(flags + " --bind right=quit").type("right left left").text


def test_no_color_in_the_environment_is_obeyed(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert not re.search(r"\x1b\[[\d;]*m", "".join(Player().do("space", "m").written))


def test_restoring_the_defaults_keeps_the_rules_the_mode_and_the_level():
    player = Player().do("m").choose("Rules", "right").choose("Mode", "right")
    player.choose("Level", "right").choose("Settings").choose("Restore")
    assert player.app.settings[:3] == settings()[:3] == (tetris.MODERN, "sprint", 2)


@pytest.mark.parametrize(
    "flags, label, key, shown",
    [
        ("", "Level", "left", 1), ("--level 99", "Level", "right", 99),
        ("--das 1", "DAS", "left", 0), ("--arr 0", "ARR", "left", 0),
        ("--soft-drop 9999", "Soft drop", "right", 10000), ("--das 133", "DAS", "right", 135),
    ],
)  # fmt: skip
def test_numbers_go_by_ones_and_stop_at_their_ends(flags, label, key, shown):
    player = Player(flags).do("m") if label == "Level" else settings_page(flags)
    assert f"< {shown} >" in player.choose(label, key).do(key).text


def test_settings_and_keys_are_those_of_the_rules_chosen_in_the_menu():
    player = Player().do("m").choose("Rules", "right").choose("Settings")
    assert "SETTINGS modern" in player.words and "Ghost yes" in player.words
    player.choose("Ghost", "right")
    assert "Hold C" in player.choose("Keys").words and "KEYS modern" in player.words
    assert "Hold -" in player.type("esc esc esc ?").words
    assert settings().ghost == (("modern", False),)


def has_ghost(flags):
    return Player(flags).page.view().ghost


def test_the_ghost_is_remembered_for_each_rule_set():
    Player().type("g f g")
    Player("--rules tiny").do("g")
    assert [has_ghost(f"--rules {name}") for name in ("classic", "modern", "tiny")] == [0, 1, 1]


def test_a_ghost_for_all_rule_sets_gives_way_to_a_later_one_and_to_a_flag(home):
    write(home, "remembered.txt", "tetris-settings 1\nghost no")
    assert not has_ghost("--rules modern") and not has_ghost("")
    Player("--rules modern").do("g")
    assert has_ghost("--rules modern") and not has_ghost("")
    assert not has_ghost("--rules modern --ghost no") and has_ghost("--ghost Classic=Yes")
    assert "a flag wins" in settings_page("--ghost no").choose("Ghost").words


@pytest.mark.parametrize("key", [tetris.OTHER, "ctrl-a"])
def test_a_key_that_cannot_be_bound_is_refused_and_the_page_stops_listening(key):
    player = rebind(Player().do("?"), "Move left", key)
    assert "cannot be bound" in player.words
    assert "> Move right" in player.do("down").text and settings().bind == ()


def test_esc_cancels_and_the_page_names_the_flag_that_binds_it():
    player = Player().do("?").choose("Hold")
    assert "--bind esc=hold" in player.words and "--bind esc=hold" in player.do("esc").words
    assert "> Take back" in player.do("down").text and settings().bind == ()


def test_news_and_a_held_enter_are_not_the_key_that_the_page_waits_for():
    player = Player().do("?", "enter", 400, *["enter", 30] * 9, tetris.FOCUS_LOST, "ctrl-l", "h")
    assert player.app.settings.bind == (("h", "left"),)


def test_the_hint_shows_until_the_menu_has_been_opened_once():
    assert "M for today's modern rules, sprints and more" in Player().type("space p").text
    assert "N for today's" in Player("--bind n=menu").text
    assert "today's" not in Player().type("m esc").text + Player().text


def test_each_key_is_remembered_by_itself_and_a_flag_is_the_rival_of_its_own_key_only():
    player = Player("--bind j=down").do("?")
    assert "wins" not in rebind(player, "Move left", "h").words
    assert "a flag wins" in rebind(player, "Move right", "j").words
    assert settings().bind == (("h", "left"), ("j", "right"))
