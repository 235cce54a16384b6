# shellcheck shell=bash
# Installs one platform's wheel into that platform's Python, and runs the tests there.
# Each set_up_* sets `python` (the command), `site` (its packages' folder) and `target` (for uv).

# Makes a Python that runs on glibc 2.17, as do the child processes that it starts.
set_up_manylinux() {
    local sysroot=$here/python/$1-conda-linux-gnu/sysroot usual=$here/python/bin/python3.11
    python=("$here/python/bin/python-on-2.17")
    site=$here/python/lib/python3.11/site-packages
    target=(--python-version 3.11 --python-platform "$1-manylinux2014")
    if [ "$1" = x86_64 ]; then
        conda_packages "$here/python" python=3.11 sysroot_linux-64=2.17 libstdcxx patchelf
        "$here/python/bin/patchelf" --set-interpreter "$sysroot/lib64/ld-linux-x86-64.so.2" \
            --force-rpath --set-rpath "$sysroot/lib64:$here/python/lib" --output "${python[0]}" "$usual"
    else
        debian_packages qemu-aarch64 qemu-user
        conda_packages "$here/python" --platform linux-aarch64 python=3.11 sysroot_linux-aarch64=2.17 libstdcxx
        # With -0, this script is what Python takes for `sys.executable`.
        printf '#!/bin/bash\nexec %q -L %q -0 %q %q "$@"\n' \
            "$(command -v qemu-aarch64)" "$sysroot" "${python[0]}" "$usual" >"${python[0]}"
    fi
    chmod +x "${python[0]}"
    "${python[@]}" -c 'import os; assert os.confstr("CS_GNU_LIBC_VERSION") == "glibc 2.17"'
}

set_up_windows() {
    debian_packages wine wine wine64
    # The `platform` module of later Pythons crashes under Wine 8.
    conda_packages "$here/python" --platform win-64 python=3.11
    # micromamba puts pip where Linux would, and to Windows that folder is `Lib` too.
    rm -rf "${here:?}/python/lib"
    x86_64-w64-mingw32-gcc -shared -o "$here/python/bcryptprimitives.dll" .ci/cross/prng.c
    export WINEPREFIX=$here/wine WINEDEBUG=-all
    # Microsoft's C runtime comes with Python, and NumPy needs functions that Wine's lacks.
    export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe,winedbg.exe="
    export WINEPATH="$here/python;$here/python/Library/bin"
    trap 'wineserver --kill || true' EXIT
    once "$WINEPREFIX" wine winecfg -v win10
    python=(wine "$here/python/python.exe")
    site=$here/python/Lib/site-packages
    target=(--python-version 3.11 --python-platform x86_64-pc-windows-msvc)
}

set_up_free_threaded() {
    python=("$here/python/bin/python")
    site=$here/python/lib/python3.14t/site-packages
    target=(--python "${python[0]}" --excludes .ci/cross/not-free-threaded.txt)
}

test_wheel() {
    local python site target choice=()
    case $1 in
    manylinux-x86_64) set_up_manylinux x86_64 ;;
    manylinux-aarch64)
        set_up_manylinux aarch64
        # These two mostly run other projects' code, which would take most of the time.
        choice=(-p sample --ignore tests/demos --ignore tests/integration)
        ;;
    windows)
        set_up_windows
        # Dask waits for the clock to give one reading five times, which Wine's is too fine to do.
        choice=(-k "not dask and not integration.md")
        ;;
    free-threaded)
        set_up_free_threaded
        choice=(--ignore tests/demos/test_pygame_example.py)
        ;;
    esac
    uv pip install --quiet --target "$here/packages" --only-binary :all: "${target[@]}" --group test pip

    # The platform's own pip judges the wheel's tags, and the wheel is first tried alone.
    rm -f "$site/tests.pth"
    "${python[@]}" "$here/packages/pip" install --quiet --no-index --force-reinstall \
        --no-warn-script-location --root-user-action ignore "$here"/wheel/*.whl
    "${python[@]}" -I tools/smoke_test.py

    realpath --relative-to "$site" "$here/packages" .ci/cross >"$site/tests.pth"
    # With CI set, Hypothesis gives the manual's samples no deadline.
    CI=true "${python[@]}" -m pytest --quiet -rfEs -p no:cacheprovider --numprocesses "${JOBS:-auto}" "${choice[@]}"
}
