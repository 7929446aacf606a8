#!/bin/sh
# Draws the README's pictures. It needs Xvfb and ImageMagick. Set GRIDLING to the program's path if it is not on PATH.
set -eu
cd "$(dirname "$0")"
gridling=${GRIDLING:-gridling}

"$gridling" run waka-plus --bot sensible --ticks 4500 --gif-from 3900 --gif waka-plus.gif >/dev/null
# This screen has room for the panels beside the board, and for cells of 16 pixels.
"$gridling" run antarctic --bot sensible --ticks 14 --png antarctic.png --screen 920x700 >/dev/null

# No command draws the editor to a file, so this takes a screenshot. The screen has room for a window of 1280x800.
GRIDLING_DATA=$(mktemp -d) xvfb-run -a -s "-screen 0 1366x900x24" sh -c \
    '"$0" edit waka & sleep 5; import -window root -trim +repage editor.png; kill $!' "$gridling"

# A palette of 256 colours makes the files much smaller.
mogrify -strip +dither -colors 256 -define png:format=png8 antarctic.png editor.png
