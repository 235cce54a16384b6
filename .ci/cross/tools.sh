# shellcheck shell=bash
# Installs the tools of .ci/platforms. All but Debian's packages go under $work.

# Runs a command unless it has succeeded before, with the same words, for this folder.
once() {
    local folder=$1
    shift
    [ "$(cat "$folder/.done" 2>/dev/null)" != "$*" ] || return 0
    rm -rf "$folder"
    "$@"
    echo "$*" >"$folder/.done"
}

conda_packages() {
    local folder=$1
    shift
    # Every Linux program must run on the oldest glibc that the wheels support.
    CONDA_OVERRIDE_GLIBC=2.17 once "$folder" \
        micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@"
}

# Installs packages if a command is missing.
debian_packages() {
    local command=$1 sudo=()
    shift
    ! command -v "$command" >/dev/null || return 0
    if ! command -v apt-get >/dev/null; then
        echo "This platform needs $command, which Debian has in: $*" >&2
        return 1
    fi
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" apt-get install -qq --no-install-recommends "$@"
}

python_tools() {
    "${PYTHON:-python3}" -m venv "$work/tools"
    "$work/tools/bin/python" -m pip install --quiet "$@"
}

install_tools() {
    if [ "$(uname -sm)" != "Linux x86_64" ] || ! command -v micromamba >/dev/null; then
        echo "make platforms needs Linux on x86-64, and micromamba." >&2
        return 1
    fi
    # This Rust is the newest for which conda-forge has all these targets.
    conda_packages "$work/rust" rust=1.94.0 rust-src \
        rust-std-{aarch64-unknown-linux-gnu,aarch64-apple-darwin,x86_64-apple-darwin}
    once "$work/tools" python_tools "maturin==1.17.*" "ziglang==0.17.*" "uv==0.13.*"
    PATH=$work/tools/bin:$work/rust/bin:$PATH
}
