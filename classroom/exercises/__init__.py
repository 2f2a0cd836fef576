"""Judges an exercise: a copy of tetris.py in which a student has written one function."""
