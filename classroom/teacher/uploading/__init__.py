"""Turns a sheet of marks into a file that a learning platform imports.

    totals       reads the marks' spreadsheet again, with the teacher's edits
    gradebooks   understands a platform's export
    columns      finds the column that is to take the marks
    week_titles  reads a week from a column's title
    matching     works out whose each total is
    upload       makes the file to import
"""
