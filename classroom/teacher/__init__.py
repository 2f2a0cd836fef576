"""Grades a class in four steps, which grading.py joins by plain records.

    find    downloads     reads folders and archives as one tree
            platforms     reads a student from a learning platform's name for a file
            submissions   works out who is in a download
            choosing      picks the file that a student means, and those that go beside it
            unpacking     writes those files into a folder
    mark    marker        has each submission marked
            likeness      notices files that hold the same code
    write   sheet         the marks' own spreadsheet, and the feedback
            gradescope    an autograder, and its results
    upload  table         reads and writes CSV files
            totals        reads the marks' spreadsheet again, with the teacher's edits
            gradebooks    understands a platform's export
            matching      works out whose each total is
            upload        makes the file to import
"""
