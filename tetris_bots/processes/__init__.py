"""A bot in another process: how one is started, asked and ended, and our own that run so."""
