"""Each platform's export of one small class, and a quick way to run exercise.py on them."""

import csv
import sys
from pathlib import Path
from unittest import mock

import exercise
from common import walls
from common.commands import run_command
from common.records import NOT_MARKED, Marks
from course_checker import course
from handing_in import write, zipped
from teacher.marking.similarity import Comparer

comparers = []
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Week 1 (77),Week 10 (78),Current Score
,,,,,,Manual Posting,,
    Points Possible,,,,,,10.00,3.00,(read only)
"Lee, Kim",4711,007,klee3,A,shy,,1.50,50.00
"Wu, Bo",4712,008,bwu,A,,4.00,,
"Ng, Cy",4713,009,cng,A,,EX,,
"Oz, Dï",4714,010,doz,A,,,,
"Lee, Kim",4715,011,klee4,A,,,,
"""
MOODLE = """\
\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 4711","Kim Lee",k@example.org,"Submitted - 2 hours late",,10.00,Yes,-,-,
"Participant 4712","Bo Wu",b@example.org,Submitted,4.00,10.00,Yes,-,"5 October 2026","See me"
"Participant 4713","Cy Ng",c@example.org,Submitted,,10.00,No,-,-,
"Participant 4714","Dï Oz",d@example.org,Submitted,,10.00,Yes,-,-,"Well done"
"""
GERMAN_MOODLE = """\
ID,"Vollständiger Name",Status,Bewertung,Bestwertung,"Bewertung kann geändert werden",\
"Zuletzt geändert (Abgabe)","Zuletzt geändert (Bewertung)","Feedback als Kommentar"
Teilnehmer/in4711,"Kim Lee","Zur Bewertung abgegeben",,"10,00",Ja,-,-,
Teilnehmer/in4712,"Bo Wu","Zur Bewertung abgegeben","4,00","10,00",Ja,-,-,
Teilnehmer/in4713,"Cy Ng","Zur Bewertung abgegeben",,"10,00",Nein,-,-,
"""
TEAMS = """\
Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,Last modified (grade)
Participant 7,Kim Lee,Submitted,Owls,,10.00,Yes,-
Participant 8,Bo Wu,Submitted,R&D_2,,10.00,Yes,-
Participant 9,Mary-Jane Ng,Submitted,Owls,,10.00,Yes,-
Participant 10,Di Oz,Submitted,Default group,,10.00,Yes,-
"""
BLACKBOARD = """\
\ufeff"Last Name","First Name","Username","Last Access","Total [Total Pts: up to 3 Score] |1",\
"Week 1 [Total Pts: 10 Score] |12345","Group [Total Pts: 0 Text] |7"
"Lee","Kim","KLee3","2026-10-05","0.00","Needs Grading","x"
"Wu","Bo","bwu","2026-10-05","4.00","4.00",""
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,\
Week 1 Points Grade <Numeric MaxPoints:10 Weight:5 Category:Labs CategoryWeight:20>,\
Week 1 Weighted Grade <Numeric MaxPoints:10 Weight:5 Category:Labs CategoryWeight:20>,\
Quiz Points Grade <Numeric MaxPoints:1>,End-of-Line Indicator
#0071,#klee3,Lee,Kim,,,1,#
#0072,#bwu,Wu,Bo,4,2,,#
"""


def by_text(path, steps):
    """Stand in for the checker. The file's first line says how many steps are done."""
    done = path.read_text().partition("\n")[0]
    if done == "typo":
        return Marks({}, NOT_MARKED, "Line 3", "syntax error at line 3")
    points = {course.STEP_NAMES[step - 1]: min(max(float(done) + 1 - step, 0), 1) for step in steps}
    return Marks(points, "checked", 'Try "\\" if é < 1,\nor ;')


def first_comparer(*arguments):
    """Making one takes longer than all the rest of a test."""
    if not comparers:
        comparers.append(Comparer(*arguments))
    return comparers[0]


def run(*arguments):
    """Run exercise.py in this process, and leave its choice of a wall to no other test."""
    command_line = mock.patch.object(sys, "argv", ["exercise.py", *arguments])
    with command_line, mock.patch.object(walls, "chosen", None):
        return run_command(exercise.main)


def grade(work, *flags):
    return grade_as_typed(work, "--csv", "week.csv", *flags)


def grade_as_typed(work, *flags):
    write({"class.zip": zipped(work)})
    quick_marks = mock.patch.object(course, "mark", by_text)
    with quick_marks, mock.patch.object(exercise, "Comparer", first_comparer):
        return run("grade", "build", "class.zip", "--trust", *flags)


def upload(sheet, export, *flags):
    write({"week.csv": sheet, "export.csv": export})
    return run("upload", "week.csv", "--gradebook", "export.csv", *flags)


def cells(path="week-upload.csv", encoding="utf-8-sig", separator=","):
    with open(path, encoding=encoding, newline="") as file:
        return list(csv.reader(file, delimiter=separator))


def canvas_marks(path="week-upload.csv"):
    """Give an upload's marks by id."""
    return {row[1]: row[-1] for row in cells(path)[2:]} if Path(path).exists() else {}


def moodle_marks(path="week-upload.csv"):
    """Give an upload's marks by name."""
    return {row[1]: row[2] for row in cells(path)[1:]} if Path(path).exists() else {}
