"""Two weeks of a class in teams, by the real commands and behind this machine's wall."""

import re
from pathlib import Path

import pytest

from course_checker.stages import change, stage
from handing_in import write, zipped
from helpers import command
from students import EXERCISE, TRUST
from uploading import cells

pytestmark = [pytest.mark.slow, pytest.mark.skipif(bool(TRUST), reason="there is no wall here")]
EXPORT = """\
Student,ID,Section,Week 1 (77),Week 2 (78)
    Points Possible,,,10.00,20.00
"Lee, Kim",11,A,{},
"Wu, Bo",12,A,{},
"Ng, Cy",13,B,{},
"Oz, Di",14,B,{},
"""
ROSTER = 'work,student\nowls,11\nowls,"Wu, Bo"\n'


def deleting(path, steps):
    """Give a right game that first tries to delete a file of the teacher's."""
    code = f"try:\n    os.remove({str(path.resolve())!r})\nexcept OSError:\n    pass\n"
    return change(stage(steps), "def main(", f"{code}\n\ndef main(")


def run(words):
    flags = "--gradebook", "export.csv", "--roster", "roster.csv"
    result = command(*words.split(), *flags, script=EXERCISE)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_teams_late_work_an_edited_mark_and_a_game_that_deletes_files():
    keep = Path("keep.txt")
    first = {
        "owls_12_901_game.py": stage(3),
        "ngcy_13_902_game.py": stage(1),
        "ozdi_14_903_game.py": deleting(keep, 3),
    }
    write({"keep.txt": "mine", "roster.csv": ROSTER, "export.csv": EXPORT.format("", "", "", "")})
    write({"first.zip": zipped(first), "late.zip": zipped({"ngcy_LATE_13_904_game.py": stage(3)})})
    said = run("grade build first.zip late.zip --steps 1-3 --csv week1.csv --column 77")
    assert "in two downloads: the later one counts, which is late.zip; late" in said
    assert [row[-1] for row in cells("week1-upload.csv")[2:]] == ["10", "10", "10", "10"]

    sheet = Path("week1.csv").read_text("utf-8")
    write({"week1.csv": re.sub(r'(?m)^("ngcy".*),3,', r"\1,2.4,", sheet)})
    run("upload week1.csv --column 77")
    assert cells("week1-upload-2.csv") == [
        ["Student", "ID", "Section", "Week 1 (77)"],
        ["    Points Possible", "", "", "10.00"],
        ["Lee, Kim", "11", "A", "10"],
        ["Wu, Bo", "12", "A", "10"],
        ["Ng, Cy", "13", "B", "8"],
        ["Oz, Di", "14", "B", "10"],
    ]

    second = {"owls_11_905_game.py": stage(5), "ozdi_14_906_game.py": deleting(keep, 6)}
    write({"second.zip": zipped(second), "export.csv": EXPORT.format(10, 10, 8, 10)})
    said = run("grade build second.zip --steps 4-6 --csv week2.csv --column 78")
    assert "In the gradebook, but no work found:\n  Ng, Cy (13)" in said
    assert cells("week2-upload.csv") == [
        ["Student", "ID", "Section", "Week 2 (78)"],
        ["    Points Possible", "", "", "20.00"],
        ["Lee, Kim", "11", "A", "13.33"],
        ["Wu, Bo", "12", "A", "13.33"],
        ["Oz, Di", "14", "B", "20"],
    ]
    assert keep.read_text() == "mine"
