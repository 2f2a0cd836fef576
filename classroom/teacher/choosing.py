"""The old place of some names, until bot.py has moved."""

from teacher.finding.file_choice import Sought, Submission

__all__ = ["Sought", "Submission"]
