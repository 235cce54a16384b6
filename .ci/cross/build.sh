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

# Zig would link in an unwinder of its own. glibc ends a daemon thread with GCC's, and the process
# crashes when the two meet, so the wheel must use the system's libgcc_s, as any other build does.
build_manylinux() {
    local machine=$1 gcc=$work/libgcc-$1 platform=linux-${1/x86_64/64}
    shift
    conda_packages "$gcc" --platform "$platform" libgcc
    maturin_build "$machine-unknown-linux-gnu" --zig --compatibility manylinux2014 "$@" \
        -- -C "link-arg=$gcc/lib/libgcc_s.so.1"
}

build_wheel() {
    export CARGO_TARGET_DIR=$work/cargo
    # With a fixed date (1980), the same sources give the same wheel, which needs no new tests.
    export SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-315532800}
    rm -rf "$here/wheel"
    case $1 in
    manylinux-*) build_manylinux "${1#*-}" ;;
    musllinux-*) maturin_build_with_std "${1#*-}-unknown-linux-musl" --zig --compatibility musllinux_1_2 ;;
    macos-*) maturin_build "${1#*-}-apple-darwin" --zig ;;
    windows) build_windows ;;
    free-threaded)
        conda_packages "$here/python" python-freethreading=3.14
        # Apart, since it has the target of another platform and would undo that build.
        CARGO_TARGET_DIR=$here/cargo build_manylinux x86_64 --interpreter "$here/python/bin/python"
        ;;
    esac
}
