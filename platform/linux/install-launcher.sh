#!/bin/sh
# Put this folder's tetris.py in the desktop's application menu. Run it again if the folder moves.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
entry=$menu/onefile-tetris.desktop

mkdir -p "$menu"
# The folder goes in Path, not in Exec, where a space or a quote in its name would need escaping.
{ cat "$here/tetris.desktop"; printf 'Path=%s\n' "${here%/platform/linux}"; } >"$entry"
echo "Tetris is in your application menu. To take it out, delete $entry"
