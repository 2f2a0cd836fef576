"""Reads which week a column's title is about, as teachers type it: "Tetris wk02", "2. Woche"."""

from __future__ import annotations

import math
import re
import unicodedata

from teacher.finding.platforms import MONTHS

STEPS_A_WEEK = 3
WORDS_FOR_WEEK = """
    week weeks wk wks woche semaine semana setmana settimana astea săptămâna vecka uke uge viikko
    nädal savaitė tydzień týden týždeň teden tjedan hét hafta minggu tuần неделя тиждень седмица
    εβδομάδα أسبوع الأسبوع الاسبوع هفته ہفتہ שבוע सप्ताह สัปดาห์ที่
"""
NUMERALS = [
    "one two three four five six seven eight nine ten eleven twelve".split(),  # noqa: SIM905
    "i ii iii iv v vi".split(),  # noqa: SIM905
    list("一二三四五六七八九十"),
]


def simplified(text: str) -> str:
    """Spell "TetrisWeek_２" as "tetris week 2", and leave out the accents."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text)
    letters = unicodedata.normalize("NFKD", spaced.casefold())
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))


VALUES = {word: value for words in NUMERALS for value, word in enumerate(words, start=1)}
LETTER = r"[^\W\d]"
WEEK = rf"(?<!{LETTER})(?:{'|'.join(simplified(WORDS_FOR_WEEK).split())})"
GAP = r"(?:-|(?:[\s.:#]|no\b|nr)*)"
DIGITS = r"(?<!\d)\d\d?(?!\d)"
NUMBER = rf"{DIGITS}|(?<!{LETTER})(?:{'|'.join(VALUES)})\b"
# As "4-6", "10 points" and "2 Oct" have.
NO_OTHER_MEANING = rf"(?!\d|[-–./]\d|\.?\s*(?:%|pts|points|{'|'.join(MONTHS)}))"
UP_TO = r"[-–+&/]|\s+(?:[+&]|and|to)\s+"

# The surest come first, so "Tetris 1, week 3" is week 3's. "Lab 2" and "HW2" are no week's.
WAYS_TO_SAY_IT = [
    rf"{WEEK}{GAP}(?P<first>{NUMBER})(?:(?:{UP_TO})(?P<last>{DIGITS}))?",  # Week 2, weeks 1-2
    rf"(?P<first>{DIGITS})(?:\.|\.?-?{LETTER}{{1,3}}\s)\s*{WEEK}\b",  # 2nd week, 2. Woche
    rf"(?P<first>{DIGITS}|(?<!十)[{''.join(NUMERALS[-1])}])\s*[周週주]",  # 第2周, 2주차
    rf"\bsteps? ?{DIGITS}(?:{UP_TO})(?P<step>{DIGITS})",  # Steps 4-6
    # W2, Tetris 2, Week - 2. A higher number is something else: W26 is a winter.
    rf"(?<!{LETTER})(?:w|(?:{WEEK}|tetris){GAP}(?:[-–] )?)(?P<first>[01]?\d){NO_OTHER_MEANING}",
]


def weeks_in(title: str) -> list[int]:
    """Give the week that a title names. Most name none, and "Weeks 1-2" names two."""
    for way in WAYS_TO_SAY_IT:
        matches = re.finditer(way, simplified(title))
        if weeks := {week for match in matches for week in weeks_of(match)}:
            return sorted(weeks)
    return []


def weeks_of(match: re.Match[str]) -> range:
    if step := match.groupdict().get("step"):
        week = math.ceil(int(step) / STEPS_A_WEEK)
        return range(week, week + 1)
    first = VALUES.get(match["first"]) or int(match["first"])
    last = int(match.groupdict().get("last") or first)
    return range(first, max(first, last) + 1)
