# shellcheck shell=bash
# Builds one platform's release wheel into $here/wheel. Cargo redoes only what has changed.

maturin_build() {
    local target=$1
    shift
    maturin build --release --locked --target "$target" --out "$here/wheel" "$@"
}

# For a target whose standard library conda-forge has only as source.
maturin_build_with_std() {
    RUSTC_BOOTSTRAP=1 maturin_build "$@" -Z build-std=std,panic_unwind
}

build_windows() {
    local target=x86_64-pc-windows-gnu name
    debian_packages x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
    # Cargo does not build these two objects with the rest of the standard library.
    mkdir -p "$here/startup"
    for name in rsbegin rsend; do
        RUSTC_BOOTSTRAP=1 rustc --target "$target" --emit=obj -o "$here/startup/$name.o" \
            "$work/rust/lib/rustlib/src/rust/library/rtstartup/$name.rs"
    done
    CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS="-L $here/startup" maturin_build_with_std "$target"
}

build_wheel() {
    local manylinux=(--zig --compatibility manylinux2014)
    export CARGO_TARGET_DIR=$work/cargo
    rm -rf "$here/wheel"
    case $1 in
    manylinux-*) maturin_build "${1#*-}-unknown-linux-gnu" "${manylinux[@]}" ;;
    musllinux-*) maturin_build_with_std "${1#*-}-unknown-linux-musl" --zig --compatibility musllinux_1_2 ;;
    macos-*) maturin_build "${1#*-}-apple-darwin" --zig ;;
    windows) build_windows ;;
    free-threaded)
        conda_packages "$here/python" python-freethreading=3.14
        # Apart, since it has the target of another platform and would undo that build.
        CARGO_TARGET_DIR=$here/cargo maturin_build x86_64-unknown-linux-gnu "${manylinux[@]}" \
            --interpreter "$here/python/bin/python"
        ;;
    esac
}
