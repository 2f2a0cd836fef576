"""`python -m tetris_bots` is bot7, speaking the Tetris Bot Protocol."""

import sys

from .protocol.bot_server import PROGRAM, BotServer

sys.exit(BotServer(PROGRAM).main())
