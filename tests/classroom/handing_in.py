"""Makes downloads, grades them and reads the marks."""

import csv
import io
import tarfile
import zipfile
from pathlib import Path

from common.records import Marks, Scheme
from teacher import grading


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files, method="gz"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=f"w:{method}") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(as_bytes(content))
            archive.addfile(entry, io.BytesIO(as_bytes(content)))
    return data.getvalue()


def write(files, folder="."):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))


def read_rows(path="marks.csv"):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def read_sheet(path="marks.csv"):
    """Give the rows by their students, whose names must all differ."""
    rows = read_rows(path)
    assert len({row["student"] for row in rows}) == len(rows)
    return {row["student"]: row for row in rows}


def echo(path):
    """Be a marker whose verdict is the text of the file and its helper, to show the choice."""
    if path.read_text() == "poison":
        raise RecursionError("too deep")
    if path.read_text() == "ctrl-c":
        raise KeyboardInterrupt
    helper = path.with_name("shapes.py")
    verdict = path.read_text() + (f" + {helper.read_text()}" if helper.exists() else "")
    return Marks({"a": 1.0, "b": 1 / 3}, verdict, f"See {path.name}\x1b[2J")


ECHO = Scheme("build", "game.py", ["a", "b"], echo)


def graded(*paths, scheme=ECHO):
    grading.grade(scheme, list(paths), grading.Order(Path("marks.csv")))
    return read_sheet()


def verdicts(*paths):
    return {name: row["verdict"] for name, row in graded(*paths).items()}
