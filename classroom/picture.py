"""A small picture of a well, for the tour and for the exercises' reports."""

import tetris


def picture(game: tetris.Game, block: bool = True) -> str:
    """Draw a well with its row numbers. The block is @, or ! where it hits something."""
    cells = tetris.block_cells(game) if block else []
    used = [row for row, line in game.board.items() if set(line) != {"."}]
    used += [row for row, _ in cells]
    lines = []
    for row in range(min([0, *used]), max([game.height, *used]) + 1):
        inside = game.board.get(row, "=" * game.width if row == game.height else " " * game.width)
        marks = dict(enumerate(f"   |{inside}|", start=-4))
        for column in (column for cell_row, column in cells if cell_row == row):
            marks[column] = "@" if marks.get(column) == "." else "!"
        line = "".join(marks.get(column, " ") for column in range(min(marks), max(marks) + 1))
        lines.append(f"{row:2}{line}")
    return "\n".join(lines)


def show(game: tetris.Game) -> None:
    """Print a game's well."""
    print(picture(game, block=game.state == "running"))
