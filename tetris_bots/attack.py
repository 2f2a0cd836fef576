"""How many rows a clear sends to the other well. Matches go by it, and the bots plan by it."""

from tetris import FULL_SPIN, Lock

ROWS_SENT = (0, 0, 1, 2, 4)  # For 0, 1, 2... rows cleared at once.
SPIN_ROWS_SENT = (0, 2, 4, 6)
COMBO_ROWS_SENT = (0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)  # For 0, 1, 2... clears in a row.
ALL_CLEAR_ROWS_SENT = 10


def rows_sent(lock: Lock) -> int:
    """Count the rows that a lock sends, before any cancelling."""
    if lock.all_clear:
        return ALL_CLEAR_ROWS_SENT
    rows = look_up(SPIN_ROWS_SENT if lock.spin == FULL_SPIN else ROWS_SENT, lock.rows)
    if lock.back_to_back:
        rows += 1
    return rows + look_up(COMBO_ROWS_SENT, lock.combo)


def look_up(table: tuple[int, ...], index: int) -> int:
    """Read a table whose last entry holds from then on."""
    return table[min(index, len(table) - 1)]
