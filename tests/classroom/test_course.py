"""Each step of the course follows from the one before and runs, and the handout is whole."""

import ast
import io
import os
import re
import sys
import zipfile
from pathlib import Path

import pytest

from common.commands import Refusal
from course_checker import course
from course_checker.handout import PAGES
from course_checker.judging.judge import NOT_BEGUN
from course_checker.report import page_of
from course_pictures import pictured_files
from course_stages import ORIGINAL, STARTER, change, judged, losses, stage
from helpers import command, command_unread

NUMBERS = range(1, len(course.STEP_NAMES) + 1)


def page(number):
    return (PAGES / page_of(number)).read_text(encoding="utf-8")


def functions(source):
    """Give each function's code. A platform function has a text for each system."""
    found = {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef):
            found.setdefault(node.name, []).append(ast.dump(node))
    return found


def variables(source):
    targets = [getattr(node, "targets", []) for node in ast.parse(source).body]
    names = [node for group in targets for target in group for node in ast.walk(target)]
    return {name.id for name in names if isinstance(name, ast.Name)}


@pytest.mark.slow
@pytest.mark.parametrize("number", [0, *NUMBERS])
def test_a_stage_passes_its_steps_and_no_later_check(number):
    outcome = judged(stage(number))
    assert losses(outcome) == dict.fromkeys(range(number + 1, 13), 1) and not outcome.trouble
    assert NOT_BEGUN not in [finding.failure for finding in outcome.findings]


@pytest.mark.parametrize("number", NUMBERS)
def test_a_page_names_all_that_its_step_changes_and_a_step_is_small(number):
    before, after = stage(number - 1), stage(number)
    old = functions(before)
    changed = {name for name, code in functions(after).items() if old.get(name) != code}
    changed |= variables(after) - variables(before)
    named = set(re.findall(r"`(\w+)", page(number)))
    left_to_the_student = {"draw_cell", "draw_text", "POINTS", "BANNERS"}
    assert changed and changed - named - left_to_the_student == set()
    assert len(set(after.splitlines()) - set(before.splitlines())) <= 35


@pytest.mark.parametrize("number", NUMBERS)
def test_a_page_has_its_five_parts_and_its_hints_are_folded(number):
    prose = re.sub(r"(?ms)^```\w+\n.*?^```$", "", page(number))
    headings = " / ".join(re.findall(r"(?m)^(?:## |```)(.*)", prose))
    assert re.fullmatch("What to write / Why / You should see / The usual slips? / Hints", headings)
    assert re.search(r"```screen\n##|\.svg\)", page(number))
    hints = re.findall(r"(?s)<details>.*?</details>", page(number).partition("## Hints")[2])
    assert len(hints) in (2, 3) and "```" not in "".join(hints)


def test_no_picture_is_stale():
    files = pictured_files()
    stale = [path.name for path, text in files.items() if path.read_text("utf-8") != text]
    assert len(files) == 12 and not stale, "run python tools/course_pictures.py"


# What is new at each step: a change that sets the scene, some keys, and what then shows.
FULL_FLOOR = ("    spawn_block()\n", "    spawn_block()\n    board[19] = [1] * 10\n")
SIGHTS = {
    0: (None, [], "Hello!"),
    1: (None, [], "## . . . . . . . . . .##"),
    2: (None, [], "## . . .[][][] . . . .##"),
    3: (None, ["left"] * 5, "##[] . . . . . . . . .##"),
    4: (None, ["left"] * 5 + ["right"], "## .[][][] . . . . . .##"),
    5: (("return 1000", "return 5"), [], r"(?m)\[\] \. \. \. \.## *\n#{24}"),
    6: (None, ["space"] * 12, "GAME OVER"),
    7: (None, ["up"], "## . . . . .[][] . . .##"),
    8: (FULL_FLOOR, ["space"], "Score: 10"),
    9: (None, ["p"], "PAUSED"),
    10: (None, ["d"], "piece=T"),
    11: (None, ["P"], "PAUSED"),
    12: (None, [], "Next:"),
}


@pytest.mark.slow
@pytest.mark.parametrize("number", SIGHTS)
def test_a_stage_runs_on_a_real_console_and_shows_something_new(console, number):
    scene, keys, sight = SIGHTS[number]
    text = stage(number).replace("random.randrange(len(SHAPES))", "2")
    Path("game.py").write_text(change(text, *scene) if scene else text, encoding="utf-8")
    screen = console(sys.executable, Path("game.py").resolve())
    if keys:
        screen.wait_for("#" * 24)
        screen.press(*keys)
    pattern = sight if sight.startswith("(?") else re.escape(sight)
    screen.wait_until(lambda text: re.search(pattern, text))
    if number >= 2:
        assert (screen.backgrounds("[") != screen.backgrounds("#")) == (number == 12)
    if number not in (0, 1, 2, 6):  # Those end by themselves.
        screen.press("q")
    assert screen.wait_for_exit() == 0 and screen.given_back_after_cls()


# ---- Handing out ----


def test_start_writes_the_starting_file_and_never_overwrites(capsys):
    folder = Path("new", "my game")
    assert course.start(folder) == 0 and "check build" in capsys.readouterr().out
    assert (folder / "game.py").read_bytes() == STARTER.read_bytes()
    (folder / "game.py").write_text("mine")
    with pytest.raises(FileExistsError):
        course.start(folder)
    assert (folder / "game.py").read_text() == "mine"


@pytest.mark.parametrize("number", NUMBERS)
def test_a_stuck_student_gets_a_tidy_file_and_the_next_page(number, capsys):
    assert course.start(Path("ada"), after=number) == 0
    assert page_of(number + 1) in capsys.readouterr().out and (PAGES / page_of(number + 1)).exists()
    text = Path("ada", "game.py").read_text(encoding="utf-8")
    assert text == stage(number) and "\n" * 4 not in text and "if True" not in text
    assert ("---- Your game" in text) == (number < 12)
    later = set(re.findall(r"\b[A-Z]{5,}\b", text)) - variables(text) - {"ARROWS", "PAUSED"}
    assert not later & variables(stage(12))  # Not even in a comment.


def test_pack_never_overwrites():
    Path("taken.zip").write_text("mine")
    with pytest.raises(FileExistsError):
        course.pack(Path("taken.zip"))
    assert Path("taken.zip").read_text() == "mine"


@pytest.fixture
def handout():
    assert course.pack(Path("handout.zip")) == 0
    with zipfile.ZipFile(io.BytesIO(Path("handout.zip").read_bytes())) as archive:
        archive.extractall("my course")
    return Path("my course").resolve()


def test_the_handout_is_whole_and_holds_no_answer(handout):
    files = {path.name: path.read_text(encoding="utf-8") for path in handout.iterdir()}
    pages = {*map(page_of, NUMBERS), "13-make-it-yours.md"}
    assert set(files) == {"README.md", "game.py", "check.py", "12-colour.svg", *pages}
    links = {link for text in files.values() for link in re.findall(r"\]\((.+?\.md)\)", text)}
    assert links == pages
    answer = {line.strip() for line in stage(12).splitlines() if line.strip() not in stage(0)}
    lines = {line.strip() for text in files.values() for line in text.splitlines()}
    assert [line for line in answer & lines if len(line) > 20] == []
    to_write = functions(stage(12)).keys() - functions(stage(0)).keys()
    assert not to_write & functions(files["check.py"]).keys()


def test_the_pages_for_a_browser_are_linked_and_need_nothing_else():
    assert course.pack(Path("web.zip"), html=True) == 0
    with zipfile.ZipFile("web.zip") as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    pages = {name: text for name, text in files.items() if name.endswith(".html")}
    assert len(pages) == 14 and files.keys() - pages == {"game.py", "check.py", "12-colour.svg"}
    links = {link for text in pages.values() for link in re.findall(r'(?:href|src)="(.*?)"', text)}
    assert links == {*pages, "12-colour.svg"}
    assert "<table>" in pages["README.html"] and "<title>4. Walls<" in pages["04-walls.html"]
    assert "</summary>\n<p>Go through <code>i</code>" in pages["04-walls.html"]


def test_without_its_package_the_html_flag_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "markdown_it", None)
    with pytest.raises(Refusal, match="exercise.py.? setup"):
        course.pack(Path("web.zip"), html=True)
    assert not Path("web.zip").exists() and course.pack(Path("plain.zip")) == 0


def test_no_two_modules_of_the_checker_use_one_name():
    names = re.findall(r"(?m)^(?:def |class |(?=\w+ = ))(\w+)", course.checker_text())
    assert len(names) > 100 and sorted(names) == sorted(set(names))


@pytest.mark.slow
def test_check_py_goes_from_the_first_page_to_the_end(handout):
    run = command(script=handout / "check.py")
    assert run.returncode == 1 and run.stdout.endswith("Read 01-well.md\n") and not run.stderr
    (handout / "game.py").write_bytes(ORIGINAL.read_bytes())
    run = command(script=handout / "check.py")
    assert run.returncode == 0 and run.stdout.count(" done\n") == 12
    assert not (handout / "debug.log").exists()
    (handout / "game.py").unlink()
    run = command(script=handout / "check.py")
    assert run.returncode == 2 and "There is no" in run.stdout


@pytest.mark.slow
def test_check_py_runs_and_counts_only_the_steps_asked_for(handout):
    (handout / "game.py").write_text(stage(3), encoding="utf-8")
    run = command("--week", "1", script=handout / "check.py")
    assert run.returncode == 0 and run.stdout.count(" done\n") == 3 and "walls" not in run.stdout
    run = command("--steps", "4", script=handout / "check.py")
    assert run.returncode == 1 and run.stdout.startswith(" 4 walls      0 of 3 checks\n\nStep 4")
    run = command("--steps", "3-13", script=handout / "check.py")
    assert run.returncode == 2 and "from 1 to 12" in run.stderr


@pytest.mark.slow
def test_check_py_works_with_the_output_that_idle_gives_it(handout):
    """F5 runs the file's code in a process whose sys.stdout is no real file."""
    Path("f5.py").write_text(
        "import io, runpy, sys\n"
        "class Shell(io.TextIOBase):\n"
        "    encoding = 'utf-8'\n"
        "    def write(self, text): return sys.__stderr__.write(text)\n"
        f"sys.stdout = Shell()\nrunpy.run_path({str(handout / 'check.py')!r}, run_name='__main__')"
    )
    assert command(script="f5.py").stderr.endswith("Read 01-well.md\n")


@pytest.mark.slow
def test_check_py_survives_an_emoji_under_cp1252_and_a_closed_pipe(handout):
    text = stage(0) + "raise ValueError('\U0001f600 \\x1b[2J')"
    (handout / "game.py").write_text(text, encoding="utf-8")
    run = command(script=handout / "check.py", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert r"ValueError: \U0001f600 <Esc>[2J" in run.stdout and not run.stderr
    run = command_unread(script=handout / "check.py")
    assert (run.returncode, run.stderr) == (1, b"")
