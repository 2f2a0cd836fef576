"""The review, the drills and the charts, as pages of the game."""
