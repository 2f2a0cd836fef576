"""Times `grade` on a made-up class, behind each wall that this Python has.

    python tools/marking_benchmark.py [STUDENTS]

Every student hands in a finished game, which is the most work for the checker, and all twelve
steps are marked. The exit status is 1 if Landlock takes more than 45 seconds for 100 students.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CLASSROOM = Path(__file__).resolve().parent.parent / "classroom"
sys.path.insert(0, str(CLASSROOM))

from common import walls  # noqa: E402

LIMIT = 0.45  # Seconds for each student, behind Landlock on two cores.


def hand_in(folder, students):
    game = (CLASSROOM / "original.py").read_text(encoding="utf-8")
    for number in range(students):
        path = Path(folder, "class", f"student-{number}", "game.py")
        path.parent.mkdir(parents=True)
        path.write_text(f"{game}\n# Student {number}\n", encoding="utf-8")


def processor_time():
    """Give the seconds of all the processes that have ended. Windows does not count them."""
    times = os.times()
    return times.children_user + times.children_system


def time_grading(folder, wall):
    """Give the seconds by the clock and of the processor, and the totals that were given."""
    sheet = Path(folder, f"{wall}.csv")
    command = [sys.executable, CLASSROOM / "exercise.py", "grade", "build", "class", "--csv", sheet]
    began, used = time.perf_counter(), processor_time()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    seconds, work = time.perf_counter() - began, processor_time() - used
    with sheet.open(encoding="utf-8-sig") as file:
        return seconds, work, {row["total"] for row in csv.DictReader(file)}


def main(students=100):
    too_slow = False
    with tempfile.TemporaryDirectory() as folder:
        hand_in(folder, students)
        for wall in "landlock", "pyeryx":
            os.environ[walls.CHOICE] = wall
            if not walls.best_wall().launcher:
                print(f"{wall:9} is not here")
                continue
            seconds, work, totals = time_grading(folder, wall)
            assert totals == {"12"}, f"a finished game was given {totals}"
            print(f"{wall:9} {students} students in {seconds:.1f} s, with {work:.1f} s of CPU")
            too_slow |= wall == "landlock" and seconds > LIMIT * students
    return int(too_slow)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
