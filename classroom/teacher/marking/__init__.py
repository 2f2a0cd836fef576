"""Has a class's work marked, and writes down what came of it.

    marker         has each submission marked
    similarity     notices files that hold the same code
    fingerprints   spells code out without its names, comments and layout
    sheet          the marks' own spreadsheet, and the feedback
    hardest        what the class found hard
    gradescope     an autograder, and its results
"""
