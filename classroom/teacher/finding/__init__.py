"""Finds each student's work in a download.

    downloads     reads folders and archives as one tree
    platforms     reads a student from a learning platform's name for a file
    submissions   works out who is in a download
    file_choice   picks the file that a student means, and those that go beside it
    unpacking     writes those files into a folder
"""
