"""Decides what a game's answers are worth, and says what is wrong with them.

    looks       lets a picture pass that looks as the student's own does
    mends       stand-ins for parts that another step answers for
    hints       names the likely cause of a wrong answer
    telling     describes a wrong answer
    trying_out  plays the first moves
    troubles    judges the file as a whole
    judge       decides whether a check passes
"""
