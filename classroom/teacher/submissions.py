"""The old place of some names, until bot.py has moved."""

from teacher.finding.submissions import find_submissions

__all__ = ["find_submissions"]
