"""Finds the placements that cost most, with a better place for each, and the reason."""
