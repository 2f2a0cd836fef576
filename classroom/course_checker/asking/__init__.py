"""The questions to a student's game, and how one is put.

    cases          what a question is made of
    observations   what can be seen of a game besides its variables
    trials         puts one question
    case_builders  short ways to write a question
    week_1         the questions for steps 1 to 3, and so on to week_4
"""
