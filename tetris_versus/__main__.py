"""Runs the package: python -m tetris_versus, or from any folder, python PATH/tetris_versus"""

import os
import sys

if __name__ == "__main__":
    if not __package__:  # Python has put this folder on the path, and we need the one above it.
        sys.path[0] = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    from tetris_versus.command import main

    sys.exit(main())
