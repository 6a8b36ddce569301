#!/usr/bin/env bash
# Runs Windows' own CPython under Wine, with a wheel of this checkout and the test tools installed.
#   tests/wine.sh setup          makes build/wine, or brings it up to date
#   tests/wine.sh ARGUMENT...    is that Python
# It needs wine, micromamba and x86_64-w64-mingw32-gcc, and a $PYTHON with pip and build.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
home=${EPMILL_WINE:-$root/build/wine}
windows=$home/python

if [ "${1-}" != setup ]; then
    export WINEPREFIX=$home/prefix WINEDEBUG=-all WINEPATH="Z:$windows;Z:$windows/Library/bin"
    # Some tests crash Soar on purpose, and Wine's debugger would then wait for ever.
    export WINEDLLOVERRIDES=winedbg.exe=d
    unset PYTHONDONTWRITEBYTECODE
    exec wine "$windows/python.exe" "$@"
fi

install() {
    "${PYTHON:-python3}" -m pip install --quiet --upgrade --no-warn-conflicts --no-compile \
        --only-binary :all: --platform win_amd64 --python-version 3.11 "$@"
}

rm -rf "$home/wheel"
"${PYTHON:-python3}" -m build --quiet --no-isolation --outdir "$home/wheel" "$root"
wheel=$(echo "$home"/wheel/*.whl)

if ! cmp -s "$root/constraints.txt" "$home/constraints.txt"; then
    rm -rf "$windows"
    micromamba create --yes --quiet --channel conda-forge --platform win-64 --prefix "$windows" python=3.11

    # Rust's libraries import a random source that Wine 8 lacks. An older function of Windows does the same.
    echo 'EXPORTS ProcessPrng = advapi32.SystemFunction036' >"$home/random.def"
    x86_64-w64-mingw32-gcc -shared -o "$windows/bcryptprimitives.dll" "$home/random.def"

    # pip takes a dependency's conditions to be about this machine, and so would leave out colorama and tzdata.
    install --target "$windows/Lib/site-packages" --constraint "$root/constraints.txt" \
        "$wheel[dask,soar]" build hypothesis pip psutil pytest pytest-xdist setuptools colorama tzdata
    install --target "$windows/soar-9.6.3" soar-sml==9.6.3
    cp "$root/constraints.txt" "$home"
fi
install --target "$windows/Lib/site-packages" --no-deps "$wheel"
