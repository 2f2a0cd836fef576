"""Lines over TCP, letting a guest in, and a round on two clocks."""
