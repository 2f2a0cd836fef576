"""Reads a student's files, and gets them ready to run on the pretend computer.

    names       the names that the pages give
    sources     reads the files
    belongings  keeps the folder as the game would find it
    suspects    finds lines that cannot mean what their author did
    playing     one run of the files
    program     gets them ready for many runs, and explains an error
"""
