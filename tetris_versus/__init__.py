"""Matches between two wells: against the computer, on one keyboard, or across a network."""
