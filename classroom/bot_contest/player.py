"""The lesson's bot is in tetris_bots/lesson_bot.py."""

from tetris_bots.lesson_bot import *  # noqa: F403
