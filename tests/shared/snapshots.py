"""Compare a whole screen, and its colours, with a text file.

After a change that is meant, run the tests with UPDATE_SCREENS=1 and read the difference in git.
"""

import os
import re
import string
from pathlib import Path


def map_of_styles(frame):
    """Draw the frame again with a letter for each style, and list what the letters mean."""
    styles = sorted({style for row in frame for line in row for _, style in line} - {""})
    letters = dict(zip(styles, string.ascii_letters))
    rows = ["".join(letters.get(style, " ") for _, style in sum(row, ())) for row in frame]
    key = [f"{letter} = {style}" for style, letter in letters.items()]
    return ["", *(row.rstrip() for row in rows), "", *key] if styles else []


def assert_as_it_was(player, name, beside):
    """The screen's file is in screens/, beside the file of its test."""
    path = Path(beside).with_name("screens") / f"{name}.txt"
    text = re.sub(r"\d{4}-\d\d-\d\d", "YYYY-MM-DD", player.text)
    text = re.sub(r"(YYYY-MM-DD[\s|]+)\d\d:\d\d", r"\1HH:MM", text)
    text = "\n".join([text, *map_of_styles(player.app.draw())]) + "\n"
    if os.environ.get("UPDATE_SCREENS"):
        path.write_bytes(text.encode())
    assert text == path.read_text(), "if you meant this, run the test with UPDATE_SCREENS=1"
    lines = player.text.split("\n")
    assert max(map(len, lines)) <= player.window[0] and len(lines) <= player.window[1]
