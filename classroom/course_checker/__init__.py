"""Checks a game.py against the course. The checker holds examples, and no answer.

course.py hands the course out, checks it and marks it. stages.py makes the file as it stands after
each step. handout.py joins most of common/ and these modules, each of which uses only those above
it, into the handout's one check.py:

    screen    a pretend screen
    pretend   a computer with that screen, a keyboard and a clock
    stand_ins functions and modules that pass for the real ones
    c_values  C's numbers, arrays and structures
    windows   the calls by which a game reaches that screen on Windows
    system    the modules by which a game reaches that computer, as Linux or as Windows
    sources   reads the student's files
    suspects  finds lines in them that cannot mean what their author did
    playing   one run of those files on that computer
    program   gets them ready for many runs, and explains an error
    sights    what can be seen of a game besides its variables, such as its screen
    cases     puts one question to the file
    telling   describes a wrong answer
    troubles  judges the file as a whole
    examples  short ways to write a question
    layer     the questions for the last two steps, on the platform layer
    steps     those for the other ten, and the list of all
    runner    asks them all, in a process of its own
    report    tells the student
"""
