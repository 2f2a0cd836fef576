"""The docs' examples run, and their links and names are real."""

import doctest
import json
import re
from pathlib import Path

import pytest

import tetris
from helpers import GAME, ROOT, command

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


WITH_EXAMPLES = [page for page in PAGES if blocks(page, "pycon")]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda it: it.stem)
def test_the_examples_print_what_they_show(page):
    text = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed


def test_the_example_replay_gives_the_json_shown():
    Path("a.txt").write_text(blocks(DOCS / "replays.md", "text")[0])
    expected = json.loads(blocks(DOCS / "replays.md", "json")[0])
    assert json.loads(command("--check", "a.txt").stdout) == expected


def test_the_example_settings_and_score_are_read(home):
    home.mkdir()
    for name, text in zip(("settings.txt", "scores.txt"), blocks(DOCS / "playing.md", "text")):
        (home / name).write_text(text)
    assert tetris.load_settings({})["das"] == 120 and tetris.read_scores()[0].score == 420


def test_the_example_rating_clears_lines():
    Path("mine.py").write_text(blocks(DOCS / "bot.md", "python")[0])
    flags = ["--headless", "--rating", "mine.py", "--lines", "5"]
    assert int(command(*flags, script=ROOT / "classroom" / "bot.py").stdout.split()[0]) >= 5


@pytest.mark.parametrize("page", PAGES, ids=lambda it: it.stem)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_public_name_and_flag_is_documented():
    names, flags = (DOCS / "python.md").read_text(), (DOCS / "playing.md").read_text()
    assert [name for name in tetris.__all__ if not re.search(rf"`{name}\b", names)] == []
    assert [name for name in tetris.FLAGS if f"`--{name}" not in flags] == []


def test_every_twin_is_in_the_file():
    rows = (DOCS / "tour" / "twins.md").read_text().splitlines()[6:]
    twins = {name for row in rows for name in re.findall(r"`(\w+)`", row.split("|")[3])}
    assert len(twins) > 30 and twins <= set(re.findall(r"\w+", GAME.read_text()))
