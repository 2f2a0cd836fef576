"""Put the game and tetris_versus into one file, in this folder: python tools/make_pyz.py"""

import shutil
import tempfile
import zipapp
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ARCHIVE, START = "tetris-versus.pyz", "tetris_versus.command:run_and_exit"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(ROOT / "tetris.py", folder)
        litter = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / "tetris_versus", Path(folder, "tetris_versus"), ignore=litter)
        zipapp.create_archive(folder, ARCHIVE, "/usr/bin/env python3", START, compressed=True)
    print(f"Made {ARCHIVE}. Copy it anywhere, and run: python {ARCHIVE}")


if __name__ == "__main__":
    main()
