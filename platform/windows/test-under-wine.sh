#!/usr/bin/env bash
# Run the tests on real Windows CPython from Linux: test-under-wine.sh [pytest's arguments]
# It needs wine, setarch and micromamba, and keeps what it fetches in $WINE_HOME.
set -euo pipefail
cd "$(dirname "$0")/../.."

version=${WINDOWS_PYTHON:-3.9}
home=${WINE_HOME:-${XDG_CACHE_HOME:-$HOME/.cache}/onefile-tetris-wine}
python=$home/python-$version
export WINEPREFIX=$home/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
# ucrtbase=n,b loads Microsoft's own C runtime. The kbhit in Wine's stand-in misses arrow keys.
# wbemprox is left out, since Wine's crashes when Python 3.12 or newer asks it about the system.
export WINEDLLOVERRIDES='mscoree,mshtml,wbemprox,winemenubuilder.exe=;ucrtbase=n,b'
# No window may open, and Linux's pip settings name paths that Windows would misread.
unset DISPLAY WAYLAND_DISPLAY PIP_FIND_LINKS

# Debian's Wine has no preloader to keep Windows' fixed addresses free, so now and then a randomly
# placed heap covers one and that process cannot start. setarch -R stops the randomness for Wine.
steady() { setarch -R "$@"; }

mkdir -p "$home"
if [ ! -e "$python/ready" ]; then
    rm -rf "$python"
    micromamba create -y --platform win-64 -p "$python" -c conda-forge "python=$version"
    rm -rf "${python:?}/lib" # A stray twin of Lib, which would hide it.
    # Wine 8 lacks CopyFile2, which shutil uses from Python 3.12. Have it copy in the older way.
    sed -i 's/hasattr(_winapi, "CopyFile2")/False/' "$python/Lib/shutil.py"
    touch "$python/ready"
fi
if [ ! -e "$WINEPREFIX/ready" ]; then
    { steady wineboot -i && steady wine winecfg -v win10 && wineserver -w; } 2>&1 | cat
    touch "$WINEPREFIX/ready"
fi

# As activating the environment would do. A virtual environment finds the C runtime this way too.
WINEPATH="Z:$python;Z:$python/Library/bin"
export WINEPATH=${WINEPATH//\//\\}
# The first program to need Wine's desktop starts it, and the desktop keeps that program's output
# open. A test that read such a program's output would wait for ever, so start the desktop here.
run_tests="import ctypes, runpy
ctypes.windll.user32.GetDesktopWindow()
runpy.run_path('tests/run.py', run_name='__main__')"
# Under Wine, Python dies if its output is a file, so give it a pipe.
steady wine "$python/python.exe" -c "$run_tests" "$@" </dev/null 2>&1 | cat
