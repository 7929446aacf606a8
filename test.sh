#!/bin/sh
# Runs every test, those with a real window included. Installs what they need if it is missing (Debian or Ubuntu).
set -eu
cd "$(dirname "$0")"

if command -v dpkg-query >/dev/null; then
    missing=""
    for package in xvfb xdotool openbox mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    # The name of ALSA's library package differs between releases, and this one brings it in on all of them.
    /sbin/ldconfig -p | grep -q libasound.so.2 || missing="$missing alsa-utils"
    if [ -n "$missing" ]; then
        echo "Installing:$missing"
        sudo=$([ "$(id -u)" = 0 ] || echo sudo)
        $sudo apt-get update -qq
        # shellcheck disable=SC2086
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
    fi
elif ! command -v Xvfb >/dev/null || ! command -v xdotool >/dev/null || ! command -v openbox >/dev/null; then
    echo "The window tests need Xvfb, xdotool, Openbox, ALSA and Mesa's Vulkan driver. Install them, or run plain 'cargo test'." >&2
    exit 1
fi

cargo test --locked -- --include-ignored "$@"
