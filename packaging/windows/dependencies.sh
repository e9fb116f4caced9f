#!/usr/bin/env bash
# Builds the libraries for Windows from Debian's source packages. A library whose recipe has not changed is kept.
# usage: dependencies.sh CACHE; they are installed in CACHE/prefix.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cache=$1
prefix=$cache/prefix
export TRESTLE_WINDOWS_PREFIX=$prefix
mkdir -p "$cache"/{apt/lists/partial,sources,done} "$prefix"/{include,licences}

# Source lists of its own, so that the system's stay as they are.
apt_sources() {
    apt-get -qq -o "Dir::Etc::SourceList=$cache/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o "Dir::State::Lists=$cache/apt/lists" -o "Dir::Cache=$cache/apt" -o "APT::Sandbox::User=$(id -un)" "$@"
}

# unpack PACKAGE [OPTION for dpkg-source]
unpack() {
    local package=$1
    shift
    if [[ -z ${updated:-} ]]; then
        # shellcheck disable=SC2016 # These are apt's variables.
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Created-By: Packages' 'Origin: Debian' \
            'Component: main' | sort -u >"$cache/apt/sources.list"
        apt_sources update
        updated=1
    fi
    (
        cd "$cache/sources"
        rm -rf "$package" "$package"_*.dsc
        apt_sources source --download-only "$package"
        dpkg-source -q "$@" -x "$package"_*.dsc "$package"
        cp "$package/debian/copyright" "$prefix/licences/$package.txt"
    )
}

# compile PACKAGE OPTION...
compile() {
    local source=$cache/sources/$1 build=$cache/build/$1
    shift
    cmake -S "$source" -B "$build" --fresh -G Ninja --toolchain "$here/toolchain.cmake" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" -DCMAKE_INSTALL_PREFIX="$prefix" "$@"
    cmake --build "$build" --parallel "$(nproc)"
    cmake --install "$build" --strip
    rm -rf "$build" "$source"
}

qt_base() {
    unpack qt6-base
    cp "$cache"/sources/qt6-base/LICENSES/{LGPL-3.0-only,GPL-3.0-only}.txt "$prefix/licences"
    # Debian's source lacks wintab and SQLite. Direct2D stays on: the Windows plugin does not link without it.
    compile qt6-base -DINPUT_opengl=dynamic -DQT_BUILD_{EXAMPLES,TESTS}=OFF -DFEATURE_optimize_size=ON \
        -DFEATURE_{tabletevent,sql,dbus,xml,ssl,schannel,vulkan,printsupport,graphicsview,mdiarea,wizard}=OFF \
        -DFEATURE_{calendarwidget,datetimeedit,dial,lcdnumber,fontdialog,columnview,pdf,textodfwriter,movie}=OFF \
        -DFEATURE_{jpeg,gif,tuiotouch,vnc,dnslookup,sspi,networklistmanager,style_windowsvista}=OFF
}

qt_3d() {
    unpack qt6-3d
    # Debian's Assimp lacks it.
    cp -r "$cache/sources/qt6-3d/src/3rdparty/assimp/src/contrib/unzip" "$cache"
    sed -i -E '/add_subdirectory\(plugins\/(sceneparsers|geometryloaders)\)/d' "$cache/sources/qt6-3d/src/CMakeLists.txt"
    compile qt6-3d -DCMAKE_PREFIX_PATH="$prefix" -DQT_BUILD_{EXAMPLES,TESTS}=OFF \
        -DFEATURE_qt3d_{assimp,input,logic,extras,animation,rhi_renderer,simd_avx2}=OFF
}

# Libraries that are headers alone are the host's. They are copied, because /usr/include also has Linux's C library.
headers() {
    mkdir -p "$prefix"/{share/cmake,share/eigen3,lib/cmake/fmt}
    cp -rL /usr/include/{eigen3,fmt,CLI,nlohmann,stb,utf8.h,utf8} "$prefix/include"
    cp -r /usr/share/cmake/{CLI11,nlohmann_json} "$prefix/share/cmake"
    cp -r /usr/share/eigen3/cmake "$prefix/share/eigen3"
    cp "$here/fmt-config.cmake" "$prefix/lib/cmake/fmt"
}

assimp() {
    unpack assimp --skip-patches
    local source=$cache/sources/assimp name
    for name in utf8cpp stb_image; do
        patch -d "$source" -p1 <"$source/debian/patches/use-system-$name.patch"
    done
    cp -r "$cache/unzip" "$source/contrib"
    sed -i '/res\/assimp.rc/d' "$source/code/CMakeLists.txt"
    compile assimp -DBUILD_SHARED_LIBS=OFF -DCMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES="$prefix/include" \
        -DASSIMP_BUILD_{TESTS,ASSIMP_TOOLS,ZLIB,ALL_IMPORTERS_BY_DEFAULT,ALL_EXPORTERS_BY_DEFAULT}=OFF \
        -DASSIMP_BUILD_{GLTF,OBJ,COLLADA,FBX,PLY,STL}_IMPORTER=ON -DASSIMP_BUILD_{OBJ,COLLADA}_EXPORTER=ON \
        -DASSIMP_BUILD_MINIZIP=ON -DASSIMP_WARNINGS_AS_ERRORS=OFF
}

meshoptimizer() {
    unpack meshoptimizer
    compile meshoptimizer
}

# Last: the recipes in order, each unless it has run as it is now.
for recipe in qt_base qt_3d headers assimp meshoptimizer; do
    if [[ $(cat "$cache/done/$recipe" 2>/dev/null) != "$(declare -f "$recipe")" ]]; then
        "$recipe"
        declare -f "$recipe" >"$cache/done/$recipe"
    fi
done
