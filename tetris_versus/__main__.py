"""Runs the package: python -m tetris_versus"""

import sys

from .command import main

if __name__ == "__main__":
    sys.exit(main())
