"""From what the coach has found to lines and words. Nothing here has keys, or changes a game."""
