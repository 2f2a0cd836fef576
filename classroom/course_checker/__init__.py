"""Checks a game.py against the course. It holds examples, and no answer.

course.py hands the course out, checks it and marks it. It joins most of common/ and these modules,
each of which uses only those above it, into the handout's one check.py:

    pretend   a computer with a screen, a keyboard and a clock, as Linux or as Windows
    program   loads the student's file onto that computer
    sights    what can be seen of a game besides its variables, such as its screen
    cases     puts one question to the file
    telling   describes a wrong answer
    examples  short ways to write a question
    layer     the questions for the last two steps, on the platform layer
    steps     those for the other ten, and the list of all
    runner    asks them all, in a process of its own
    report    tells the student
"""
