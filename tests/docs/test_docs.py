"""The docs' examples run, and their links and names are real."""

import ast
import doctest
import json
import re
from pathlib import Path

import pytest

import tetris
from helpers import GAME, ROOT, best_scores, command

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]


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
    for name, text in zip(("settings.txt", "scores.txt"), blocks(DOCS / "files.md", "text")):
        (home / name).write_text(text)
    assert tetris.Preferences({}).settings.das == 120
    assert best_scores()["classic", "marathon"][0].score == 420


@pytest.mark.slow
def test_the_example_rating_clears_lines():
    Path("mine.py").write_text(blocks(DOCS / "bot.md", "python")[0])
    flags = ["--headless", "--rating", "mine.py", "--lines", "5"]
    assert int(command(*flags, script=ROOT / "classroom" / "bot.py").stdout.split()[0]) >= 5


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda it: it.stem)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_public_name_and_flag_is_documented():
    names, flags = (DOCS / "python.md").read_text(), (DOCS / "playing.md").read_text()
    assert [name for name in tetris.__all__ if not re.search(rf"`{name}\b", names)] == []
    assert [name for name in tetris.FLAGS if f"`--{name}" not in flags] == []


def defined_names():
    """List what the game's code defines on any system. A word in a comment does not count."""
    nodes = ast.walk(ast.parse(GAME.read_text(encoding="utf-8")))
    kinds = ast.FunctionDef, ast.ClassDef
    return {node.name for node in nodes if isinstance(node, kinds)} | set(dir(tetris))


@pytest.mark.parametrize("page, column, least", [("twins.md", 3, 30), ("README.md", 2, 12)])
def test_the_names_in_the_tours_tables_are_in_the_code(page, column, least):
    rows = re.findall(r"(?m)^\|.*", (DOCS / "tour" / page).read_text())
    names = {name for row in rows for name in re.findall(r"`(\w+)`", row.split("|")[column])}
    assert len(names) > least and names - defined_names() == set()


def test_the_animation_is_small():
    assert "docs/animation.svg" in PAGES[0].read_text(encoding="utf-8")
    assert (DOCS / "animation.svg").stat().st_size < 300_000
