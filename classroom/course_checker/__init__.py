"""Checks a game.py against the course. The checker holds examples, and no answer.

course.py hands the course out, checks it and marks it. stages.py makes the file as it stands after
each step. handout.py joins most of common/ and all of these into the handout's one check.py, so
their names must be unique there:

    pretend/  a pretend computer
    loading/  reads the student's files, and runs them on it
    asking/   the questions
    judging/  what the answers are worth
    steps     the list of the steps, each with its questions
    runner    asks them all, in a process of its own
    report    tells the student
"""
