"""What the classroom's packages share. It needs only the standard library.

    child     runs a student's code in a process of its own, within limits
    loops     stops an endless loop by counting its turns
    errors    explains an error by the student's own lines
    wording   the parts of a report that both judges show
    printing  prints a student's text safely
    commands  refusals and exit statuses
    records   what a judge hands to the teacher's tools

The first five are also joined into the handout's check.py, so their names must be unique there.
"""
