"""Turns a sheet of marks into a file that a learning platform imports.

    totals       reads the marks' spreadsheet again, with the teacher's edits
    gradebooks   understands a platform's export
    matching     works out whose each total is
    upload       makes the file to import
"""
