#!/bin/sh
# with-target.sh TARGET COMMAND...: runs the command with a Rust that can build for that target.
# The target comes from rustup where it can, and else from conda-forge.
set -eu
target=$1
shift

if [ ! -d "$(rustc --print target-libdir --target "$target")" ] && ! rustup target add "$target"; then
    if ! command -v micromamba >/dev/null; then
        echo "Rust's target $target is missing. Install rustup or micromamba, and try again." >&2
        exit 1
    fi
    # conda-forge has no 1.95, and its standard libraries work only with its own compiler.
    toolchain="${TMPDIR:-/tmp}/gridling-cross-rust"
    if [ ! -d "$toolchain/lib/rustlib/$target" ]; then
        verb=$([ -d "$toolchain" ] && echo install || echo create)
        micromamba "$verb" -y -q -p "$toolchain" -c conda-forge rust=1.96.0 "rust-std-$target=1.96.0"
    fi
    export PATH="$toolchain/bin:$PATH" CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-target}/cross"
fi
exec "$@"
