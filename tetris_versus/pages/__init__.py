"""The menu, the lobby, a round, the results and the viewer, with their drawing."""
