"""Sums up all the games and rounds that a player has kept. It only reads them."""
