#!/usr/bin/env bash
# usage: install_test.sh CMAKE BUILD
# Installs into a scratch folder, and uses all that was installed: programs, man pages, completion and libraries.
set -euo pipefail
cmake=$1
build=$2
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed: $BASH_COMMAND" >&2' ERR
set -o errtrace

main_job() {
    trestle --version
    trestle-cli demo levels
    trestle-cli set levels/rac1_disc.iso --level 1 tie/0 position=1,2,3 -o out.iso
    trestle-cli show out.iso --level 1 tie/0 | grep -E '^position +1,2,3$'
}

# completions WORD...: what bash offers for the last word.
completions() {
    COMP_WORDS=("$@")
    COMP_CWORD=$(($# - 1))
    _trestle "$1"
    echo "${COMPREPLY[*]}"
}

completion() {
    # shellcheck source=packaging/help/completion.bash
    source "$prefix/share/bash-completion/completions/trestle-cli"
    [[ $(completions trestle-cli dup) == duplicate ]]
    [[ $(completions trestle-cli rotate level.wad --pi) == --pivot ]]
    [[ $(completions trestle-cli move --out) == --output ]]
    [[ $(completions trestle --scr) == --screenshot ]]
    # Nothing, so that bash goes on to the names of files.
    [[ -z $(completions trestle-cli info '') ]]
}

# in_man_page PROGRAM [COMMAND]: every word of the help is in the page, but for the parser's names of types.
in_man_page() {
    local page word
    page=$(sed 's/\\-/-/g' "$prefix/share/man/man1/$1.1")
    for word in $("$@" --help | grep -vE '^[A-Za-z]+:$' | sed -E 's/^Usage:|REQUIRED|TEXT|INT|FLOAT//g' | grep -oE '[A-Za-z-]+'); do
        [[ $page == *"$word"* ]]
    done
}

man_pages() {
    local command
    in_man_page trestle
    in_man_page trestle-cli
    for command in $(completions trestle-cli ''); do
        in_man_page trestle-cli "$command"
    done
    grep -F '.SS \&trestle\-cli move ' "$prefix/share/man/man1/trestle-cli.1"
}

# build_client SOURCE FOLDER: with the compiler, the flags and the packages of the libraries.
build_client() {
    local settings
    mapfile -t settings < <(sed -nE \
        's/^(CMAKE_(CXX_COMPILER|CXX_FLAGS|EXE_LINKER_FLAGS|PREFIX_PATH)|(Qt6|assimp|fmt)_DIR):[A-Z]+=/-D\1=/p' \
        "$build/CMakeCache.txt")
    "$cmake" -S "$1" -B "$2" -G Ninja "${settings[@]}" -DTrestle_ROOT="$prefix"
    "$cmake" --build "$2"
}

example() {
    build_client "$root/packaging/example" example
    trestle-cli extract out.iso --level 1 -o out.wad
    example/lift out.wad tie/0 lifted.wad | grep '^tie/0,'
    trestle-cli show lifted.wad tie/0 | grep -E '^position +1,2,4$'
}

# A program of release 0.1 that includes all its headers, against what claims to be a much later release.
released_client() {
    local version
    version=$(trestle-cli --version | grep -oE '[0-9.]+$')
    find "$prefix" -name TrestleConfigVersion.cmake -exec sed -i "s/\"$version\"/\"3.4.5\"/g" {} +
    build_client "$root/tests/app/released_client" client | grep 'Trestle 3.4.5'
    client/client "$root/tests/data" "$scratch"
    client/kinds "$root/tests/data"
}

# Moved after installing, so that nothing can depend on where it was put.
prefix="$scratch/moved prefix"
"$cmake" --install "$build" --prefix "$scratch/prefix" >/dev/null
mv "$scratch/prefix" "$prefix"
PATH=$prefix/bin:$PATH
cd "$scratch"
main_job
completion
man_pages
example
released_client
