"""Where a piece can go, which place is best, and the computer's players. docs/bots.md explains."""
