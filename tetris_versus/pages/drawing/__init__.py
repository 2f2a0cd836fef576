"""From a match to what the screen shows of it. Nothing here takes a key or changes a game."""
