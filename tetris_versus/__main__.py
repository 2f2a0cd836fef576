"""Runs the package: python -m tetris_versus"""

from .command import run_and_exit

if __name__ == "__main__":
    run_and_exit()
