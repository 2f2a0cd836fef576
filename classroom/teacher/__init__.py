"""Grades a class in three steps, which grading.py joins by plain records.

    find    downloads     reads folders and archives as one tree
            platforms     reads a student from a learning platform's name for a file
            submissions   works out who is in a download
            choosing      picks the file that a student means, and those that go beside it
    mark    marker        has each submission marked
            likeness      notices files that hold the same code
    write   sheet         the marks' own spreadsheet, and the feedback
            table         a CSV file that can be changed a cell at a time
            gradebooks    understands a platform's export
            upload        fills that export in
            gradescope    an autograder, and its results
"""
