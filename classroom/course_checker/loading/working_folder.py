"""Keeps the working folder, and Python's own modules, as the student's game would find them."""

from __future__ import annotations

import ast
import itertools
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from course_checker.loading.sources import Source

LOG = Path("debug.log")


def read_files_as_windows_does(sources: Iterable[Source]) -> None:
    """There, open("art\\name.txt") finds Art/Name.txt. So make a copy for each such spelling."""
    nodes = [node for source in sources for node in source.nodes if isinstance(node, ast.Constant)]
    texts = {node.value for node in nodes if isinstance(node.value, str)}
    for path in list(Path().rglob("*")):
        if path.name.lower() == LOG.name:  # The checks write their own.
            path.unlink()
        elif path.is_file() and path.suffix != ".py":
            if path.suffix.lower() == ".txt":
                save_as_utf_8(path)
            for twin in spellings(path, texts):
                with suppress(OSError):  # As where the two names are one file already.
                    if not twin.exists():
                        twin.parent.mkdir(parents=True, exist_ok=True)
                        shutil.copyfile(path, twin)


def save_as_utf_8(path: Path) -> None:
    """What a game wrote on Windows is in that system's own code, which elsewhere stops a read."""
    try:
        path.read_text("utf-8")
    except UnicodeDecodeError:
        path.write_bytes(path.read_bytes().decode("cp1252", "replace").encode())


def spellings(path: Path, texts: set[str]) -> Iterator[Path]:
    """Give each way in which a file's path can be put together from a game's texts."""
    names = {name for text in texts for name in re.split(r"[/\\]", text)}
    names |= {name + path.suffix.lower() for name in names}
    choices = [
        {part, *(name for name in names if name.lower() == part.lower())} for part in path.parts
    ]
    for parts in itertools.product(*choices):
        yield Path(*parts)
        if any("\\" in text and text.endswith(("\\", parts[-1])) for text in texts):
            yield Path("\\".join(parts))


def log_lines() -> list[str]:
    names = sorted((name for name in os.listdir() if name.lower() == LOG.name), reverse=True)
    return "".join(Path(name).read_text("utf-8", "replace") for name in names).splitlines()


@contextmanager
def left_as_found(paths: set[str]) -> Iterator[None]:
    """Let no run of a game find what an earlier one saved or set up. `paths` were there."""
    folder = os.getcwd()
    try:
        yield
    finally:
        forget_loggers()
        os.chdir(folder)
        for path in own_paths() - paths:
            shutil.rmtree(path, ignore_errors=True)
            with suppress(OSError):
                os.remove(path)


def own_paths() -> set[str]:
    """List the working folder, and the home that the checker has made for the game beside it."""
    home = os.path.expanduser("~")
    is_made = home == os.path.join(os.path.dirname(os.getcwd()), "home")
    folders = [".", home] if is_made else ["."]
    return {os.path.join(folder, name) for folder in folders for name in os.listdir(folder)}


def forget_loggers() -> None:
    """The logging module keeps its loggers for good, so each run would add a file to them."""
    if logging := sys.modules.get("logging"):
        for logger in [logging.root, *logging.root.manager.loggerDict.values()]:
            for handler in list(getattr(logger, "handlers", [])):
                logger.removeHandler(handler)
                handler.close()
        logging.root.setLevel(logging.WARNING)
