"""Put the game and its companions into one file, in this folder: python tools/make_pyz.py

tetris.pyz starts the game, and tetris-versus.pyz a match. Each has all the code. If
py-fumen-py is installed, they carry that too, with its licence, and so can open fumens anywhere.
"""

import py_compile
import shutil
import tempfile
import zipapp
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ARCHIVES = {"tetris.pyz": "tetris", "tetris-versus.pyz": "tetris_versus.command"}
# zipapp's own start would throw away the exit status.
START = "import sys\nfrom {module} import main\nsys.exit(main())\n"


def copy_sources(folder: Path) -> None:
    """Copy the game, and every package beside it."""
    shutil.copy(ROOT / "tetris.py", folder)
    litter = shutil.ignore_patterns("__pycache__")
    for marker in ROOT.glob("tetris_*/__init__.py"):
        shutil.copytree(marker.parent, folder / marker.parent.name, ignore=litter)


def copy_fumen_library(folder: Path) -> None:
    """Copy py-fumen-py's sources and its licence, if it is installed."""
    try:
        files = metadata.files("py-fumen-py") or []
    except metadata.PackageNotFoundError:
        print("py-fumen-py is not installed, so the archives will ask for it to open a fumen.")
        return
    package = folder / "py_fumen_py"
    package.mkdir()
    for file in files:
        if file.suffix == ".py" or file.name == "LICENSE":
            shutil.copy(file.locate(), package)


def add_bytecode(folder: Path) -> None:
    """Spare each start the compiling. Another version of Python uses the sources instead."""
    for source in list(folder.rglob("*.py")):
        py_compile.compile(
            str(source),
            cfile=str(source.with_suffix(".pyc")),  # An archive is not searched for __pycache__.
            dfile=source.relative_to(folder).as_posix(),
            doraise=True,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        copy_sources(folder)
        copy_fumen_library(folder)
        add_bytecode(folder)
        for archive, module in ARCHIVES.items():
            (folder / "__main__.py").write_text(START.format(module=module))
            zipapp.create_archive(folder, archive, "/usr/bin/env python3", compressed=True)
            print(f"Made {archive}. Copy it anywhere, and run: python {archive}")


if __name__ == "__main__":
    main()
