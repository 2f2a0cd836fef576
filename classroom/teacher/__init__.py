"""Grades a class in three steps, joined by plain records: find, mark, write."""
