"""The rules of a match, its referee and its kept rounds. No screen and no socket."""
