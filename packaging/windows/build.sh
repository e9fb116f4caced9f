#!/usr/bin/env bash
# usage: build.sh package | test [ARGS for ctest]
# Cross-compiles Trestle in build/mingw, and leaves the zip and the installer in build/packages, or runs the suites under Wine.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$here/../.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/trestle/windows
build=$root/build/mingw
export TRESTLE_WINDOWS_PREFIX=$cache/prefix
prefix=$TRESTLE_WINDOWS_PREFIX

# copy_libraries FOLDER: all that the two programs load.
copy_libraries() {
    local name
    mkdir -p "$1"/{platforms,renderers}
    cp -u "$prefix"/bin/Qt6{Core,Gui,Widgets,OpenGL,Network,Concurrent,3DCore,3DRender}.dll "$1"
    cp -u "$prefix/plugins/platforms/qwindows.dll" "$1/platforms"
    cp -u "$prefix/plugins/renderers/openglrenderer.dll" "$1/renderers"
    for name in libstdc++-6.dll libgcc_s_seh-1.dll libwinpthread-1.dll zlib1.dll; do
        cp -u "$(x86_64-w64-mingw32-g++-posix -print-file-name="$name")" "$1"
    done
}

copy_licences() {
    local package
    cp -r "$prefix/licences" "$1"
    cp "$here/sources.txt" "$1/README.txt"
    cp "$here/"{dependencies.sh,toolchain.cmake,fmt-config.cmake} "$1"
    for package in libeigen3-dev libfmt-dev libcli11-dev nlohmann-json3-dev libstb-dev libutfcpp-dev libz-mingw-w64 \
        mingw-w64-common gcc-mingw-w64-base; do
        cp "/usr/share/doc/$package/copyright" "$1/$package.txt"
        # shellcheck disable=SC2016 # These are dpkg's variables.
        dpkg-query -W -f '${source:Package} ${source:Version}\n' "$package" >>"$1/README.txt"
    done
    # Debian's notices refer to these by their names.
    for package in Apache-2.0 GPL-2 LGPL-2.1 MPL-2.0; do
        cp "/usr/share/common-licenses/$package" "$1/$package.txt"
    done
    grep -hE '^(Source|Version):' "$cache"/sources/*.dsc | cut -d' ' -f2 | paste -d' ' - - >>"$1/README.txt"
}

package() {
    cmake --build "$build" --parallel "$(nproc)" --target trestle trestle-cli
    local version name stage
    version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
    name=trestle-$version-windows-x64
    stage=$build/stage/$name
    rm -rf "$build/stage"
    cmake --install "$build" --component programs --prefix "$stage"
    copy_libraries "$stage"
    find "$stage" \( -name '*.exe' -o -name '*.dll' \) -exec x86_64-w64-mingw32-strip {} +
    copy_licences "$stage/licences"
    mkdir -p "$root/build/packages"
    rm -f "$root/build/packages/$name.zip"
    (cd "$build/stage" && zip -qrX9 "$root/build/packages/$name.zip" "$name")
    # The uninstaller removes what was installed, and nothing that a user has put beside it.
    (cd "$stage" && find . -depth -mindepth 1 \( -type d -printf 'RMDir' -o -printf 'Delete' \) \
        -printf ' "%%INSTDIR%%/%P"\n') | sed -e 's|/|\\|g' -e 's/%INSTDIR%/\x24INSTDIR/' >"$build/stage/removal.nsh"
    makensis -V2 -WX "-DVERSION=$version" "-DSTAGE=$stage" "-DICON=$build/trestle.ico" \
        "-DOUTPUT=$root/build/packages/$name-setup.exe" "$here/installer.nsi"
    ls -l "$root/build/packages/$name"*
}

run_tests() {
    cmake --build "$build" --parallel "$(nproc)"
    copy_libraries "$build/bin"
    cp -u "$prefix/bin/Qt6Test.dll" "$build/bin"
    "$root/tests/support/with-display.sh" "$root/tests/support/with-wine.sh" "$cache/wine" \
        ctest --test-dir "$build" --output-on-failure --no-tests=error "$@"
}

"$here/dependencies.sh" "$cache"
[[ -f $build/build.ninja ]] || cmake -S "$root" --preset mingw
if [[ $1 == test ]]; then
    run_tests "${@:2}"
else
    package
fi
