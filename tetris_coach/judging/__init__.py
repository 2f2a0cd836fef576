"""Judges one game: its time, its finesse and its mistakes. There is no screen here."""
