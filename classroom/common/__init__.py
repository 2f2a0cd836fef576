"""What the classroom's packages share. It needs only the standard library.

    child          the one door to a student's code: a process of its own, behind the wall
    walls/         Landlock and pyeryx, and the choice between them
    environment    the project's own Python environment, which holds pyeryx
    folders        temporary folders, for students' code and for ours
    copying        which of a student's files go with their code
    child_setup    that process's own side: its streams, its limits and its results
    access_limits  makes what lies beyond the wall look the same behind each
    guard          notices code that reaches for the checker
    loops          stops an endless loop by counting its turns
    errors         explains an error by the student's own lines
    wording        the parts of a report that both judges show
    printing       prints a student's text safely
    commands       refusals and exit statuses
    records        what a judge hands to the teacher's tools

Most of them are also joined into the handout's check.py, so their names must be unique there.
"""
