"""The old place of some names, until bot.py has moved."""

from teacher.marking.sheet import text_cell

__all__ = ["text_cell"]
