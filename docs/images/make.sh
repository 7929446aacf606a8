#!/bin/sh
# Draws the README's pictures. It needs Xvfb and ImageMagick. Set GRIDLING to the program's path if it is not on PATH.
set -eu
cd "$(dirname "$0")"
gridling=${GRIDLING:-gridling}

"$gridling" run waka-arcade --bot sensible --seed 1 --ticks 760 --gif-from 280 --gif waka-arcade.gif >/dev/null
"$gridling" run expedition --set level=16 --png expedition.png --screen 1000x580 >/dev/null

# No command draws the editor to a file, so this takes a screenshot. The screen has room for a window of 1280x800.
GRIDLING_DATA=$(mktemp -d) xvfb-run -a -s "-screen 0 1366x900x24" sh -c \
    '"$0" edit waka & sleep 5; import -window root -trim +repage editor.png; kill $!' "$gridling"

# A palette of 256 colours makes the files much smaller.
mogrify -strip +dither -colors 256 -define png:format=png8 expedition.png editor.png
