#!/bin/sh
# Runs every test, including those that need a real window or a browser.
# On Debian and Ubuntu, it first installs any missing packages that they need.
# With arguments, as in `./test.sh window::`, it runs only the Rust tests whose names contain one of them.
set -eu
cd "$(dirname "$0")"

if command -v dpkg-query >/dev/null; then
    missing=""
    for package in xvfb xdotool openbox mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    # The name of ALSA's library package differs between distribution releases, but alsa-utils always depends on it.
    /sbin/ldconfig -p | grep -q libasound.so.2 || missing="$missing alsa-utils"
    command -v "${CHROMIUM:-chromium}" >/dev/null || missing="$missing chromium"
    command -v "${FIREFOX:-firefox-esr}" >/dev/null || missing="$missing firefox-esr"
    command -v WebKitWebDriver >/dev/null || missing="$missing webkit2gtk-driver"
    command -v npm >/dev/null || missing="$missing npm"
    if [ -n "$missing" ]; then
        echo "Installing:$missing"
        sudo=$([ "$(id -u)" = 0 ] || echo sudo)
        $sudo apt-get update -qq
        # shellcheck disable=SC2086
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
    fi
else
    for program in Xvfb xdotool openbox "${CHROMIUM:-chromium}" "${FIREFOX:-firefox-esr}" WebKitWebDriver npm; do
        if ! command -v "$program" >/dev/null; then
            echo "$program is missing. The tests need Xvfb, xdotool, Openbox, ALSA, Mesa's Vulkan driver, Chromium, Firefox," >&2
            echo "WebKitGTK's WebDriver and Node.js 20. CHROMIUM and FIREFOX may name those browsers' programs." >&2
            echo "Install them, or run plain 'cargo test'." >&2
            exit 1
        fi
    done
fi

cargo test --locked -- --include-ignored "$@"
[ $# = 0 ] || exit 0

built=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
export GRIDLING="$built/debug/gridling" GRIDLING_CACHE="$built/player"
cd web
npm ci --silent
../with-target.sh wasm32-unknown-unknown npm test --silent
