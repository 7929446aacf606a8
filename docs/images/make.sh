#!/bin/sh
# Draws the README's pictures. GRIDLING may name the binary.
set -eu
cd "$(dirname "$0")"
gridling=${GRIDLING:-gridling}

"$gridling" run waka-plus --bot sensible --ticks 4500 --gif-from 3900 --gif waka-plus.gif >/dev/null
"$gridling" run antarctic --bot sensible --ticks 14 --png antarctic.png >/dev/null
"$gridling" run blast --bot rival --ticks 1130 --png blast.png >/dev/null
