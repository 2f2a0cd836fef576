"""What training's pages show, and what their keys do."""

import random
import re
import sys

import pytest

import tetris
from helpers import ROOT
from test_fumens import ESCAPES, QUIZ, TKI, TOO_HIGH
from tetris_bots.position import finish
from tetris_coach.training.fumens import read_fumen
from tetris_coach.training.openers import OPENERS, deal_opener, mirror
from tetris_coach.training.pages.task import TaskPage
from tetris_coach.training.search import THOROUGH, begin_plan, search
from tetris_coach.training.tasks import Goal, Task, count_all_clears
from trainee import KEY_FOR, Trainee


@pytest.fixture(autouse=True)
def seeded():
    random.seed(1)


def store(home, text):
    home.mkdir(exist_ok=True)
    (home / "training.txt").write_bytes(text)


def playing(task, **options):
    trainee = Trainee(**options)
    trainee.app.push(TaskPage, task, "test")
    return trainee


def solution(task, shape):
    return finish(search(begin_plan((), task.pieces, shape), task.goal, THOROUGH))[0].locks


def tki(pieces, has_ghosts=True):
    task = finish(deal_opener(OPENERS["tki"], 0))._replace(pieces=pieces, has_ghosts=has_ghosts)
    return task._replace(answer=solution(task, task.shapes[0]))


def press_shown_keys(trainee):
    shown = re.search(r"KEYS FOR THE . (.*?drop)", trainee.panel)[1]
    for name in shown.lower().replace("all the way", "x20").replace("drop", "space").split(", "):
        move, _, times = name.partition(" x")
        key = move.rstrip(")").rpartition("(")[2]
        trainee.tap(f"{key} " * int(times or 1))


def test_the_first_t_spin_teaches_the_spin_and_counts(home):
    trainee = Trainee().enter("T-spin")
    assert "Send 4 rows with this piece" in trainee.panel and "turn it in" in trainee.panel
    assert trainee.tap("space").page.game.locked == 0
    press_shown_keys(trainee)
    assert "SENT 4 " in trainee.panel and "T-SPIN, DOUBLE" in trainee.panel
    assert "Solved! Enter for the next one" in trainee.panel
    assert (home / "training.txt").read_text() == "tetris-training 1\npuzzle-t-spin 1\n"
    assert "KEYS" not in trainee.tap("enter").panel
    assert [path.name for path in home.rglob("*")] == ["training.txt"]  # Nothing ranks.


def test_puzzles_grow_with_success_but_not_with_a_hint_or_by_solving_one_twice(home):
    store(home, b"tetris-training 1\npuzzle-combo 7\n")
    trainee = Trainee().enter("Combo").tap("?").solve()
    assert "with a hint" in trainee.panel
    trainee.tap("enter").solve().tap("r").solve().tap("enter")
    assert "each of these three pieces" in trainee.panel
    assert "each of these four pieces" in trainee.solve().tap("enter").panel


@pytest.mark.parametrize("title", ["T-spin", "All clear", "Combo", "Dig"])
def test_the_longest_puzzle_shows_whole_and_its_answers_keys_solve_it(title):
    trainee = Trainee().choose(f" {title}", key=None).tap("right " * 6 + "enter")
    assert "these six pieces" in trainee.panel and "? hint" in trainee.text
    assert trainee.tap("?").cells_on("text") == 4 and not trainee.ghosts - {trainee.page.game.piece}
    assert trainee.tap("?").ghosts and "IN THIS ORDER" in trainee.panel
    for _ in range(6):
        press_shown_keys(trainee)
    assert "Solved, with a hint." in trainee.panel


def test_nothing_falls_and_u_takes_back_a_hold_and_then_a_piece():
    trainee = playing(Task((), "TIO", Goal(count_all_clears, 1)))
    start = trainee.text
    assert trainee.do(60_000).text == start
    one_down = trainee.tap("space").app.draw()
    assert trainee.tap("c u").app.draw() == one_down
    assert "No pieces are left" in trainee.tap("space space").panel
    assert trainee.tap("u u u u").page.game.locked == 0


def test_a_way_that_is_not_the_answer_passes_and_a_hint_follows_it():
    rows = ("XXXXXX....", "XXXXXX....")
    goal = Goal(count_all_clears, 1)
    plan = finish(search(begin_plan(rows, "OO", ("......OO..",) * 2), Goal(len, 1), THOROUGH))[0]
    answer = finish(search(plan._replace(room=begin_plan((), "").room), goal, THOROUGH))[0].locks
    trainee = playing(Task(rows, "OO", goal, answer)).tap("] space ?")
    assert "right x2, drop" in trainee.panel
    assert "Solved" in trainee.tap("right right space").panel


def test_a_hint_takes_back_the_pieces_that_lead_nowhere(home):
    store(home, b"tetris-training 1\npuzzle-all-clear 9\n")
    trainee = Trainee().enter("All clear").tap("space space space space ?")
    assert "came back" in trainee.panel and trainee.page.game.locked < 4
    assert trainee.cells_on("text") == 4


def test_a_piece_that_spoils_an_opener_comes_back():
    trainee = playing(tki("ILOSZTJ"))
    assert trainee.ghosts == set("ILOSZT")
    assert "That is not the I's place." in trainee.tap("[ space").panel
    assert trainee.page.game.locked == 0
    assert "Solved!" in trainee.solve().panel


def test_a_piece_in_its_place_comes_back_if_it_is_too_early():
    task = tki("LIZTSOJ")
    trainee = playing(task).place(*task.answer[:2])
    trainee.place(next(lock for lock in task.answer if lock.piece == "Z"))
    too_early = task.answer[-1]._replace(rows=0)
    assert "With the T there now, the rest cannot follow." in trainee.place(too_early).panel
    assert trainee.page.game.locked == 3


def test_the_piece_that_comes_back_is_the_one_that_was_refused_and_it_can_be_swapped():
    trainee = playing(tki("TILOSZJ")).tap("c [ space")
    assert (trainee.page.game.piece, trainee.page.game.held) == ("I", "T")
    assert trainee.tap("c").page.game.piece == "T"
    assert "Solved!" in trainee.tap("u").solve().panel


@pytest.mark.parametrize("keys", ["up [ space", "[ space", "z left space"])
def test_the_all_clear_openers_box_may_be_filled_in_any_way(keys):
    opener = OPENERS["all-clear"]
    task = Task((), "IJOLZTSTILJ", opener.goal, shapes=opener.shapes)
    task = task._replace(answer=solution(task, task.shapes[0]))
    assert playing(task).tap(keys).page.game.locked == 1


def test_a_hint_gives_the_keys_of_good_finesse():
    trainee = playing(tki("OILSZTJ")).tap("?")
    assert "KEYS FOR THE O right wall (]), drop" in trainee.panel


def test_with_no_colour_each_ghost_has_its_letter():
    trainee = playing(tki("ILOSZTJ"), palette=0)
    assert "|llllttiiiiiiiissoooo|" in trainee.text


def test_from_memory_the_mirror_passes_too():
    task = tki("IOLJSZT", has_ghosts=False)
    trainee = playing(task)
    assert trainee.ghosts == {"I"}  # Only the block's own.
    assert "Solved!" in trainee.place(*solution(task, mirror(task.shapes[0]))).panel


def test_after_three_successes_the_ghosts_go_away(home):
    store(home, b"tetris-training 1\nopener-albatross 2\n")
    trainee = Trainee().enter("Albatross")
    assert len(trainee.ghosts) == 7
    assert len(trainee.solve().tap("enter").ghosts) == 1
    assert "from memory" in trainee.tap("esc").words


@pytest.mark.parametrize(
    ("stored", "level"),
    [
        (b"\xef\xbb\xbftetris-training 1\r\npuzzle-dig 9\r\n", "4 pieces"),
        (b"tetris-training 1\n\xff\x00puzzle-combo x\npuzzle-dig 999\npuzz", "6 pieces"),
        (b"tetris-training 1\npuzzle-dig " + b"9" * 5000 + b"\n", "1 piece"),
        (b"\x00" * 100, "1 piece"),
        (b"tetris-training 1\npuzzle-dig 3", "2 pieces"),
    ],
    ids=range(5),
)
def test_a_damaged_file_loses_only_what_is_damaged_and_is_written_anew(home, stored, level):
    store(home, stored)
    assert f"Dig {level}" in Trainee().tap("right").words
    assert "T-spin < 2 pieces >" in Trainee().words


def test_a_later_versions_file_is_left_alone_and_a_folder_in_its_place_does_no_harm(home):
    later = b"tetris-training 2\npuzzle-t-spin 15\n"
    store(home, later)
    assert "T-spin < 2 pieces >" in Trainee().tap("right").words
    assert (home / "training.txt").read_bytes() == later
    (home / "training.txt").unlink()
    (home / "training.txt").mkdir()
    assert "T-spin < 2 pieces >" in Trainee().tap("right").words


def test_a_puzzles_link_is_printed_at_the_end_and_opens_as_that_puzzle():
    trainee = Trainee().choose(" Dig", key=None).tap("right right enter f")
    task = trainee.page.task
    assert "printed when you quit" in trainee.panel
    [board] = read_fumen(re.search(r"https://\S+", trainee.quit())[0])
    assert (board.rows, board.queue, board.comment) == (task.rows, task.pieces, task.goal.words)


def test_without_the_library_puzzles_work_and_a_link_names_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "py_fumen_py", None)
    trainee = Trainee().paste(TKI)
    assert "py-fumen-py" in trainee.words
    trainee.enter("T-spin").tap("f").solve()
    assert "Solved!" in trainee.panel and "pip install py-fumen-py" in trainee.quit()


def test_a_fumen_pasted_in_parts_opens_and_its_quiz_gives_the_pieces():
    trainee = Trainee().paste("https://fumen.zui.jp/?" + QUIZ[:20], QUIZ[20:])
    assert "PAGE 1 of 3 Tidy up" in trainee.panel
    game = trainee.tap("right enter").page.game
    assert (game.held, game.piece, game.queue, game.may_hold) == ("T", "S", ["Z"], True)
    assert "No pieces are left" in trainee.tap("space space space").panel


@pytest.mark.parametrize(("text", "cause"), [(TOO_HIGH, "too high"), (TKI[:30], "cut short")])
def test_a_bad_paste_is_refused_with_the_cause_and_the_next_opens(text, cause):
    trainee = Trainee().paste(text)
    assert cause in trainee.words
    assert "PAGE 1 of 1" in trainee.paste(TKI).panel


def test_a_page_is_drilled_as_an_opener_and_nothing_is_stored(home):
    trainee = Trainee(TKI).tap("d")
    assert trainee.ghosts == set("ILOSZT") and "with its T-spin" in trainee.panel
    assert "Solved!" in trainee.solve().panel
    assert not list(home.glob("*"))


def test_a_comment_stays_text():
    trainee = Trainee(ESCAPES)
    assert "?[2J?]0;x?" in trainee.panel and "\x1b]" not in "".join(trainee.written)


def strict_sprint(**options):
    return Trainee(**options).choose("Strict sprint")


def test_a_fault_shows_the_better_keys_and_the_piece_comes_again_while_the_clock_runs():
    trainee = strict_sprint()
    queue = list(trainee.page.game.queue)
    trainee.tap("up up up up left space")
    assert "YOU PRESSED turn x4, left THIS WILL DO left" in trainee.panel
    assert "TIME 0:06" in trainee.panel and "FAULTS 1" in trainee.panel
    assert (trainee.page.game.locked, trainee.page.game.queue) == (0, queue)
    assert trainee.page.game.row <= 0 and trainee.cells_on("text") == 4
    assert "YOU PRESSED" not in trainee.tap("left space").panel and trainee.page.game.locked == 1


def test_keys_that_were_meant_for_the_piece_after_a_fault_do_nothing():
    trainee = strict_sprint().do("left", 1000, "right", 1000, "space", 100, "[", 250, "space")
    assert trainee.page.game.locked == 0 and "FAULTS 1" in trainee.panel


def test_a_strict_sprint_is_won_at_forty_lines_even_if_its_last_piece_comes_twice():
    trainee = strict_sprint()
    game = trainee.page.game = tetris.init_game(tetris.Setup(tetris.MODERN, "sprint", pieces="I"))
    tetris.set_board(game, ["XXX....XXX"])
    game.lines = 39
    trainee.page.note_spawn()
    assert "LINES LEFT 1" in trainee.tap("left right space").panel
    assert "FINISHED" in trainee.tap("space").text and "TIME 0:04.00" in trainee.panel


def test_a_hold_and_a_held_key_are_no_faults_and_a_strict_sprint_is_not_kept(home):
    trainee = strict_sprint().tap(f"left right {KEY_FOR['hold']}")
    trainee.do("left", 500, "left", 30, "left", 30, "left", 30, "left", 30, "left", 300, "space")
    assert "FAULTS 0" in trainee.panel and trainee.page.game.locked == 1
    assert "GAME OVER" in trainee.tap("space " * 15).text
    trainee.quit()
    assert not list(home.rglob("*.txt"))


def test_a_link_opens_on_a_real_console(console, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    link = f"https://fumen.zui.jp/?{TKI}"
    screen = console(sys.executable, "-m", "tetris_coach", link, driver=console.ansi_driver)
    screen.wait_for("1 of 1")
    screen.press("d")
    screen.wait_for("with its")
    screen.quit()
