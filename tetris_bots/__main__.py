"""`python -m tetris_bots` is bot7, speaking the Tetris Bot Protocol."""

import sys

from tetris import guard

from .protocol.answering import PROGRAM, run_command_line

sys.exit(guard(run_command_line, sys.argv[1:], PROGRAM))
