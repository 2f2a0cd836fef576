"""A pretend computer, and the modules by which a game reaches it.

    screen      a screen that obeys escape sequences
    computer    that screen, a keyboard and a clock
    fakes       functions and modules that pass for the real ones
    c_values    C's numbers, arrays and structures
    windows     the calls by which a game reaches the screen on Windows
    system      all the modules, as Linux or Windows has them
"""
