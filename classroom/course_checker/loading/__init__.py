"""Reads a student's files, and gets them ready to run on the pretend computer.

    names           the names that the pages give, each with its step
    sources         reads the files
    working_folder  keeps the folder as the game would find it
    lint            finds lines that cannot mean what their author did
    code_steps      tells which step a piece of code belongs to
    slicing         cuts the work of later steps out
    syntax_errors   turns an unreadable line into a crash
    refusals        tells the wall's errors from the student's
    game_run        one run of the files
    program         gets them ready for many runs, and explains an error
"""
