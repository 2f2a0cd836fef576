"""Puzzles, openers and shared boards. Each is a task: a position, the pieces to come, and a goal.

tasks.py      a task, its goal, and a player's attempt at it
search.py     the one search, which makes puzzles, deals openers and finds hints
puzzles.py    the four kinds of puzzle
openers.py    the openers' shapes, and the bags that build them
courses.py    one task after another, and what makes them harder
fumens.py     boards as players share them
links.py      a position as a link to copy
successes.py  the one thing that training stores
pages/        the menu, a task, a fumen's pages and the strict sprint
"""
