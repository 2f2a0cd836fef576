"""The bot, and the contest between students' ratings for it."""
