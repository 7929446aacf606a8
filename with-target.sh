#!/bin/sh
# with-target.sh TARGET COMMAND...: runs the command with a Rust toolchain that can build for that target.
# A missing target is installed with rustup, or from conda-forge if that fails.
set -eu
target=$1
shift

if [ ! -d "$(rustc --print target-libdir --target "$target")" ] && ! rustup target add "$target"; then
    if ! command -v micromamba >/dev/null; then
        echo "Rust's target $target is missing. Install rustup or micromamba, and try again." >&2
        exit 1
    fi
    # conda-forge's standard libraries work only with its own compiler, so this installs both. It has no Rust 1.95.
    toolchain="${TMPDIR:-/tmp}/gridling-cross-rust"
    if [ ! -d "$toolchain/lib/rustlib/$target" ]; then
        verb=$([ -d "$toolchain" ] && echo install || echo create)
        micromamba "$verb" -y -q -p "$toolchain" -c conda-forge rust=1.96.0 "rust-std-$target=1.96.0"
    fi
    export PATH="$toolchain/bin:$PATH" CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-target}/cross"
fi
exec "$@"
