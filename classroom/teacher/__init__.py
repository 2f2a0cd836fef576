"""Grades a class in three steps, which grading.py joins by plain records.

    finding/     works out who handed in what
    marking/     has it marked, and writes the marks and the feedback
    uploading/   turns the marks into a file that a platform imports
    syllabus     which steps a week has, and which count
    rehearsal    writes a made-up class to practise on
    csv_files    reads and writes CSV files
"""
