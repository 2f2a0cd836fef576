"""What players stored with each release. Add to these samples, and never change them."""

import json
import shutil
from pathlib import Path

import pytest

import tetris
from consoles.evidence import kept_files, score_entries
from helpers import SAMPLES
from player import Player

GAMES_1_1 = json.loads((SAMPLES / "home-1.1.0.json").read_text())
GAMES_1_2 = json.loads((SAMPLES / "home-1.2.0.json").read_text())
GAMES_1_3 = json.loads((SAMPLES / "home-1.3.0.json").read_text())


def test_what_version_1_0_stored_opens_whole(home):
    shutil.copytree(SAMPLES / "home-1.0.0", home)
    saved, ranked = (home / "saved-game.txt").read_bytes(), (home / "scores.txt").read_bytes()
    player = Player("--resume")
    assert tetris.summarize(player.game) == json.loads((SAMPLES / "home-1.0.0.json").read_text())
    assert kept_files(home)[0].read_bytes().startswith(saved)
    assert not (home / "saved-game.txt").exists()
    player.do("p", *["space"] * 20, "m").choose("Games")
    assert all(text in player.words for text in ["446 points", "206 points", "my game marathon"])
    assert (home / "scores.txt").read_bytes().startswith(ranked) and len(score_entries(home)) == 4


def test_the_menu_finds_that_saved_game_too(home):
    home.mkdir()
    shutil.copy(SAMPLES / "saved-game-1.txt", home / "saved-game.txt")
    game = Player().type("m enter").game
    assert (game.rules.name, game.time, game.locked) == ("modern", 2600, 2)


def test_resuming_a_kept_game_by_its_path_leaves_it_where_it_is(home):
    home.mkdir()
    path = Path(shutil.copy(SAMPLES / "saved-game-1.txt", home / "saved-game.txt"))
    Player(lambda: tetris.start({"resume": str(path)})).type("p space").quit()
    assert path.read_bytes() == (SAMPLES / "saved-game-1.txt").read_bytes()


@pytest.fixture
def home_1_1(home):
    return shutil.copytree(SAMPLES / "home-1.1.0", home)


def test_every_game_of_version_1_1_is_listed_and_stays_whole(home_1_1):
    words = Player(window=(80, 40)).do("m").choose("Games").words
    listed = ["modern dig", "tiny marathon", "classic marathon", "Best of ascii ultra", "308 point"]
    assert [text for text in listed if text not in words] == [] and "cannot be read" not in words
    games = {file.name: tetris.run_replay(file.read_bytes()) for file in kept_files(home_1_1)}
    wanted = {Path(path).name: facts for path, facts in GAMES_1_1.items()}
    assert {name: tetris.summarize(game) for name, game in games.items()} == wanted
    assert score_entries(home_1_1) == score_entries(SAMPLES / "home-1.1.0")


@pytest.mark.parametrize(
    "path", [path for path in GAMES_1_1 if path.startswith(("unf", "playing"))]
)
def test_an_unfinished_game_of_version_1_1_goes_on_and_ranks_unless_it_is_a_copy(home_1_1, path):
    for other in set(GAMES_1_1) - {path}:
        (home_1_1 / "games" / other).unlink()
    player = Player("--resume")
    assert tetris.summarize(player.game) == GAMES_1_1[path]
    assert "GAME OVER" in player.do("p", *["space"] * 30).text
    ranks = "-copy" not in path and player.game.setup.mode != "dig"
    assert len(score_entries(home_1_1)) == 2 + ranks


def test_what_version_1_1_remembered_still_counts(home_1_1):
    player = Player()
    setup, settings = player.game.setup, player.app.settings
    assert (setup.rules.name, setup.mode, setup.level) == ("modern", "sprint", 3)
    assert (settings.das, settings.arr, settings.soft_drop) == (120, 0, 10)
    assert player.type("h z #").actions == ["left", "hold"]
    assert not player.page.view().ghost and not player.page.view().color


@pytest.fixture
def home_1_2(home):
    return shutil.copytree(SAMPLES / "home-1.2.0", home)


def test_every_game_of_version_1_2_is_listed_and_stays_whole(home_1_2):
    words = Player(window=(80, 40)).do("m").choose("Games").words
    listed = ["modern dig", "tiny marathon", "PRACTICE", "Best of modern marathon", "192 points"]
    assert [text for text in listed if text not in words] == []
    games = {file.name: tetris.run_replay(file.read_bytes()) for file in kept_files(home_1_2)}
    wanted = {Path(path).name: facts for path, facts in GAMES_1_2.items()}
    assert {name: tetris.summarize(game) for name, game in games.items()} == wanted


@pytest.mark.parametrize(
    "path", [path for path in GAMES_1_2 if path.startswith(("unf", "playing"))]
)
def test_an_unfinished_game_of_version_1_2_goes_on(home_1_2, path):
    for other in set(GAMES_1_2) - {path}:
        (home_1_2 / "games" / other).unlink()
    player = Player("--resume")
    assert tetris.summarize(player.game) == GAMES_1_2[path]
    player.do("p", *["space"] * 30)
    assert "GAME OVER" in player.text
    (kept,) = kept_files(home_1_2)
    assert kept.read_bytes().startswith((SAMPLES / "home-1.2.0" / "games" / path).read_bytes())


def test_what_version_1_2_remembered_still_counts(home_1_2):
    settings = Player().app.settings
    assert settings.das == 171
    assert settings.has_ghost(tetris.RULES["ascii"])
    assert not settings.hint


@pytest.mark.parametrize("path", GAMES_1_3)
def test_a_replay_of_version_2_plays_as_it_did(path):
    replay = (SAMPLES / "home-1.3.0" / "games" / path).read_bytes()
    assert replay.startswith(b"tetris-replay 2")
    assert tetris.summarize(tetris.run_replay(replay)) == GAMES_1_3[path]


def test_the_games_of_version_1_3_are_listed_and_the_unfinished_one_goes_on(home):
    shutil.copytree(SAMPLES / "home-1.3.0", home)
    (unfinished,) = [path for path in GAMES_1_3 if path.startswith("unfinished")]
    player = Player("--resume")
    assert tetris.summarize(player.game) == GAMES_1_3[unfinished]
    assert "Best of modern marathon" in player.do("m").choose("Games").words
