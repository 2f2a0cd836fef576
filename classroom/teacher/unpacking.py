"""The old place of some names, until bot.py has moved."""

from teacher.finding.unpacking import unpack

__all__ = ["unpack"]
