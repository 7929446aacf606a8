#!/bin/sh
# Draws the README's pictures. Set GRIDLING to the program's path if it is not on PATH.
set -eu
cd "$(dirname "$0")"
gridling=${GRIDLING:-gridling}

"$gridling" run waka-plus --bot sensible --ticks 4500 --gif-from 3900 --gif waka-plus.gif >/dev/null
"$gridling" run antarctic --bot sensible --ticks 14 --png antarctic.png >/dev/null

# No command draws the editor to a file, so this takes a screenshot. It needs Xvfb and ImageMagick.
GRIDLING_DATA=$(mktemp -d) xvfb-run -a -s "-screen 0 1280x800x24" sh -c \
    '"$0" edit waka & sleep 5; import -window root -trim +repage -strip editor.png; kill $!' "$gridling"
