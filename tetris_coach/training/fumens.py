"""Fumens: boards as players pass them around, such as v115@9gF8DeF8DeF8DeF8NeAgH.

The coding is py-fumen-py's, which is imported only when a fumen is read or written. A fumen counts
its rows up from the floor, as y, and its columns as x.
"""

import re
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from tetris import EMPTY, BadInput, Cell, Game

from .tasks import HEIGHT, PIECES, WIDTH, Rows, stack_of

LONGEST = 100_000  # Characters.
MOST_PAGES = 5000
FUMEN_HEIGHT = 23
FUMEN = re.compile(r"(?ai)[vmd](\d{3})@([a-z0-9+/?]*)")
LINK = re.compile(r"\w+://|[\w.-]+\.[a-z]{2,}/[\w-]+$")  # Such as bit.ly/3abc, but no file.
QUIZ = re.compile(rf"(?ai)#Q= *\[([{PIECES}]?)\] *\(([{PIECES}]?)\)([{PIECES} ]*);?")


class Board(NamedTuple):
    """One page of a fumen."""

    rows: Rows  # Some of them may be full.
    piece: str = ""  # The one that is being placed, if any,
    cells: tuple[Cell, ...] = ()  # and where.
    held: str = ""  # These two are a quiz's.
    queue: str = ""  # With the piece in play first.
    comment: str = ""

    def rows_to_play(self) -> Rows:
        """Give the rows as a game can begin with them: the full ones are cleared."""
        rows = tuple(line for line in self.rows if EMPTY in line)
        if len(rows) > HEIGHT:
            raise BadInput(
                f"this page is too high: it has {len(rows)} rows, and the limit is {HEIGHT}"
            )
        return rows


def load_library() -> Any:
    """Import py-fumen-py, or else say how to get it."""
    try:
        return import_module("py_fumen_py")
    except ImportError:
        raise BadInput(f"fumens need a package. Run: {install_command()}") from None


def install_command() -> str:
    """Write the command that gives the library to the very Python that is running."""
    words = [sys.executable, "-m", "pip", "install", "py-fumen-py"]
    # Debian's and Homebrew's Pythons keep pip out of their own folders, but read the user's.
    is_managed = Path(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED").exists()
    if is_managed and sys.prefix == sys.base_prefix:
        words += ["--target", site.getusersitepackages()]
    return " ".join(f'"{word}"' if " " in word else word for word in words)


def unwrap(text: str) -> str:
    """Undo what is done to a fumen on its way: line breaks, and the escapes of a link in a link."""
    return unquote(unquote("".join(text.split())))


def looks_shared(text: str) -> bool:
    """Is a text meant as a fumen, or as a link to one?"""
    return bool(FUMEN.search(unwrap(text)) or LINK.match(text))


# ---- Reading -------------------------------------------------------------------------------------


def read_fumen(text: str) -> list[Board]:
    """Read the pages of the first fumen in a text."""
    version, data = find_fumen(text)
    reader = make_reader(version, data)
    boards: list[Board] = []
    unread = len(data)
    try:
        for board in read_boards(reader):
            boards.append(board)
            unread = len(reader)
            if len(boards) > MOST_PAGES:
                raise BadInput(f"this fumen is too long: the limit is {MOST_PAGES:,} pages")
    except (ValueError, IndexError) as error:
        if not (boards and unread and begins_a_word(text, data, len(data) - unread)):
            cause = "cut short" if isinstance(error, ValueError) else "damaged"
            raise BadInput(f"this fumen is {cause}, in page {len(boards) + 1}") from None
    boards[0].rows_to_play()  # A later page may be too high, as a lost game's last ones are.
    return boards


def begins_a_word(text: str, data: str, index: int) -> bool:
    """Had the text a space just where the last good page ended? Then the rest is only a message.

    Until then there is no telling, since a fumen that is broken over lines has spaces too.
    """
    before = re.escape(data[index - 1])
    after = r"[\s?]*".join(map(re.escape, data[index : index + 10]))
    return bool(re.search(rf"{before}\??\s+{after}", unquote(text)))


def find_fumen(text: str) -> tuple[str, str]:
    """Find a fumen's version and its data in a text."""
    if len(text) > LONGEST:
        raise BadInput(f"this fumen is too long: the limit is {LONGEST:,} characters")
    if found := FUMEN.search(unwrap(text)):
        return found[1], found[2].replace("?", "")
    if LINK.match(text.strip()):
        raise BadInput(
            "this link holds no fumen, and nothing is fetched. "
            "Open it in a browser, and copy the long link that has v115@ in it"
        )
    raise BadInput("this is no fumen: a fumen has v115@ in it")


def make_reader(version: str, data: str) -> Any:
    """Give the library's reader for a fumen's data. Its length is what it has still to read."""
    library = load_library()
    sizes = {"115": library.FieldConstants, "110": library.constant.FieldConstants110}
    if version not in sizes:
        raise BadInput(f"this fumen is of version {version}, and only 110 and 115 can be read")
    return library.fumen_buffer.FumenBufferReader(sizes[version], data)


def read_boards(reader: Any) -> Iterator[Board]:
    """Read a page at a time, each of which is told as a change to the one before.

    The library's own `decode` fails on a rising row, on a piece that overlaps the stack, and on
    quizzes with words after them, all of which other programs write.
    """
    board = Board(())
    while True:
        field, _ = reader.read_field()
        action = reader.read_action()
        if action.comment:
            board = read_comment(reader.read_comment())
        piece, cells = read_operation(action.operation)
        board = board._replace(rows=read_rows(field), piece=piece, cells=cells)
        yield board
        if action.lock:
            lock_page(field, action)
            board = use_up(board, piece)
        if not reader and not promises_more(reader):
            return


def promises_more(reader: Any) -> bool:
    """At the end of the text, were more pages announced that keep the same field?"""
    try:
        reader.read_field()
    except ValueError:
        return False
    return True


def read_rows(field: Any) -> Rows:
    """Write a field in our own marks."""
    lines = ["".join(mino.name for mino in field[y]) for y in reversed(range(FUMEN_HEIGHT))]
    return stack_of(line.replace("_", EMPTY) for line in lines)


def read_operation(operation: Any) -> tuple[str, tuple[Cell, ...]]:
    """Give the piece that a page places, and its cells."""
    if not operation.mino.is_colored():
        return "", ()
    if not operation.is_inside():
        raise IndexError("the piece is outside the field")
    return operation.mino.name, tuple(sorted((HEIGHT - 1 - y, x) for x, y in operation.shape()))


def read_comment(comment: str) -> Board:
    """Read a comment, which may begin with a quiz: #Q=[held](in play)next."""
    quiz = QUIZ.match(comment)
    if not quiz:
        return Board((), comment=comment)
    held, in_play, coming = (part.upper().replace(" ", "") for part in quiz.groups())
    return Board((), held=held, queue=in_play + coming, comment=comment[quiz.end() :])


def use_up(board: Board, piece: str) -> Board:
    """Take a piece out of a quiz, with a hold if that is what brings it."""
    held, queue = board.held, board.queue
    if piece == queue[:1]:
        return board._replace(queue=queue[1:])
    if piece and piece == held:
        return board._replace(held=queue[:1], queue=queue[1:])
    if piece and not held and piece == queue[1:2]:
        return board._replace(held=queue[0], queue=queue[2:])
    return board


def lock_page(field: Any, action: Any) -> None:
    """Do to a field what its page asks for, before the next page."""
    if action.operation.mino.is_colored():
        field.lock(action.operation, forced=True)
    field.clear_line()
    if action.rise:  # Row -1 is the garbage that waits under the floor.
        for y in reversed(range(FUMEN_HEIGHT)):
            field[y] = field[y - 1]
        field[-1] = [load_library().Mino.EMPTY] * WIDTH
    if action.mirror:
        field.mirror()


# ---- Writing -------------------------------------------------------------------------------------


def board_of(game: Game, piece: str = "", cells: Iterable[Cell] = ()) -> Board:
    """Make a page of a game's stack, and perhaps of a piece that is placed on it."""
    if game.width != WIDTH:
        raise BadInput(f"a fumen is {WIDTH} cells wide, and this well is {game.width}")
    lowered = tuple((row + HEIGHT - game.height, column) for row, column in sorted(cells))
    return Board(stack_of(game.board.values()), piece, lowered)


def write_fumen(boards: Iterable[Board]) -> str:
    """Write some pages as a fumen."""
    library = load_library()
    return str(library.encode([make_page(library, board) for board in boards]))


def make_page(library: Any, board: Board) -> Any:
    """Turn one of our pages into one of the library's."""
    spots = {(column, HEIGHT - 1 - row) for row, column in board.cells}
    if len(board.rows) > FUMEN_HEIGHT or any(y >= FUMEN_HEIGHT for _, y in spots):
        raise BadInput(f"this stack is too high: a fumen has {FUMEN_HEIGHT} rows")
    if strange := set(board.piece).union(*board.rows) - set(f"{PIECES}X{EMPTY}"):
        raise BadInput(f"a fumen has no piece {min(strange)}")
    comment = board.comment
    if board.queue:
        quiz = f"#Q=[{board.held}]({board.queue[0]}){board.queue[1:]}"
        comment = f"{quiz};{comment}" if comment else quiz
    field = library.Field("\n".join(board.rows).replace(EMPTY, "_"))
    operation = find_operation(library, board.piece, spots) if board.piece else None
    return library.Page(field, operation, comment)


def find_operation(library: Any, piece: str, spots: set[tuple[int, int]]) -> Any:
    """Find the rotation and the centre by which a fumen names a piece's place."""
    for rotation in library.Rotation:
        for x, y in sorted(spots):
            operation = library.Operation(library.Mino[piece], rotation, x, y)
            if set(map(tuple, operation.shape())) == spots:
                return operation
    raise BadInput(f"a fumen's {piece} has another shape than this game's")
