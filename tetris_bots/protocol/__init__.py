"""The Tetris Bot Protocol, both ways. docs/bot-protocol.md describes it."""
