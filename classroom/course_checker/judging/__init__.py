"""Decides what a game's answers are worth, and says what is wrong with them.

    drawing_style  lets a picture pass that looks as the student's own does
    stand_ins      take the place of functions that an earlier step found wrong
    hints          names the likely cause of a wrong answer
    messages       describes a wrong answer
    play_test      plays the first moves
    file_faults    judges the file as a whole
    causes         tells whether two wrong answers come of one fault
    judge          decides whether a check passes
    verdict        joins the checks and the play test
"""
