"""Writes a made-up class's first week, as Canvas would deliver it, for a teacher to practise on."""

from __future__ import annotations

import zipfile
from collections.abc import Sequence
from pathlib import Path

from common.commands import Refusal

DOWNLOAD, EXPORT = "download.zip", "export.csv"
GRADEBOOK = """\
Student,ID,SIS User ID,SIS Login ID,Section,Tetris week 1 (71),Tetris week 2 (72)
    Points Possible,,,,,10.00,10.00
"Done, Ada",11,,ada,A,,
"Slip, Bo",12,,bo,A,,
"Slips, Cy",13,,cy,A,,
"Behind, Di",14,,di,A,,
"Late, Ed",15,,ed,A,,
"Essay, Flo",16,,flo,A,,
"Absent, Gus",17,,gus,A,,
"""
# Each is a right line of the game, and what a student wrote in its place.
DOWN_IS_UP = "move_block(1, 0)", "move_block(-1, 0)"
SHORT_FLOOR = "(COLUMNS + 2)", "COLUMNS"
NO_NEW_PIECE = "piece = next_piece\n", "piece = 0\n"
# Without some lines of its own, each game would be noted as a copy of the course's.
OWN_LINES = """
def show_box():
    print("The box:")
    for row in shape:
        text = ""
        for cell in row:
            text += "#" if cell else "."
        print(text)
    print("At", block_row, block_column)
"""


def with_slips(game: str, *slips: tuple[str, str]) -> str:
    for right, wrong in slips:
        game = game.replace(right, wrong)
    return game.replace("\ndef draw_cell(", f"{OWN_LINES}\n\ndef draw_cell(")


def submissions(stages: Sequence[str]) -> dict[str, str]:
    """`stages` are the starting file, and then the file after each step."""
    return {
        "doneada_11_901_game.py": with_slips(stages[3]),
        "slipbo_12_902_game.py": with_slips(stages[3], DOWN_IS_UP),
        "slipscy_13_903_game.py": with_slips(stages[3], DOWN_IS_UP, SHORT_FLOOR, NO_NEW_PIECE),
        "behinddi_14_904_game.py": with_slips(stages[2], SHORT_FLOOR),
        "lateed_LATE_15_905_game.py": with_slips(stages[3], DOWN_IS_UP),
        "essayflo_16_906_essay.txt": "How I would write Tetris.\n",
    }


def write(folder: Path, stages: Sequence[str]) -> None:
    """Write the download and the gradebook's export, unless a name is taken."""
    for path in folder / DOWNLOAD, folder / EXPORT:
        if path.exists():
            raise Refusal(f"{path} already exists: choose a new folder")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / EXPORT).write_text(GRADEBOOK, encoding="utf-8")
    with zipfile.ZipFile(folder / DOWNLOAD, "x", zipfile.ZIP_DEFLATED) as download:
        for name, text in submissions(stages).items():
            download.writestr(name, text)
