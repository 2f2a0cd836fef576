"""From a position to ranked places. There is no clock here, and no game is ever played."""
